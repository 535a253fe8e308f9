"""Settings files that between them have every kit, and every kind of screen and light."""

BREADBOARD = "table.kit = 'breadboard'\n"
HAT = "table.kit = 'waveshare-oled-hat'\n"
PHONES = "table.kit = 'screen-and-phones'\n"
PLAIN_LEDS = "lights.chip = 'gpio'\nlights.pins = { turn.1 = 5, turn.2 = 6, cluedo.cellar = 12 }\n"

BUILDS = {
    "breadboard": BREADBOARD,
    "bonnet": "table.kit = 'adafruit-oled-bonnet'\n",
    "hat": HAT,
    "screen-and-phones": PHONES,
    "two on i2c, ws2811": BREADBOARD + "lights.chip = 'ws2811'\n"
    "screens = { public = true, upside_down = [0], controllers.0 = 'sh1106' }",
    "two on spi, plain leds": BREADBOARD + PLAIN_LEDS + "screens = { public = true, "
    "connection = 'spi', spi_dc_pin = 0, spi_reset_pin = 'none' }",
    "two addresses on a multiplexer, ws2801": "table.pods = [1]\nscreens.addresses.0 = 0x3D\n"
    "lights.chip = 'ws2801'",
    "usb pods, with lights": "table.kit = 'usb-pods'\ntable.pods = [1, 2]\n"
    "lights.chip = 'ws2812b'\nscreens = { upside_down = [2], controllers.2 = 'sh1106' }",
    "ws2812b strip": BREADBOARD + "lights = { chip = 'ws2812b', pitch_mm = 17 }",
}
