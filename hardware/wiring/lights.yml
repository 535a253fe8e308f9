# Written by `python -m tools.wiring`. Change tools/wiring_harness.py, not this.
options:
  fontname: sans-serif
  bgcolor_connector: "#F4EFE2"
  color_mode: full
tweak:
  override: {"graph": {"ranksep": "0.6"}}
connectors:
  Pi header:
    type: "by the ribbon"
    show_pincount: false
    pins: [25, 19, 23]
    pinlabels: ["GND", "GPIO 10", "GPIO 11"]
  Level shifter:
    type: "74AHCT125"
    show_pincount: false
    pins: [14, 7, 2, 5, 3, 6]
    pinlabels: ["VCC", "GND", "1A", "2A", "1Y", "2Y"]
    notes: "Pins 1, 4, 9, 10, 12, 13 to GND\n100 nF from pin 14 to pin 7"
  LED supply:
    type: "5 V, 4 A"
    show_pincount: false
    pins: ["5V", "GND"]
    notes: "1 A fuse in its 5V lead, then\n1000 µF across the pair.\nNever to the Pi's 5V pins"
  Lights plug:
    type: "JST SM, 4 ways"
    show_pincount: false
    pins: [1, 2, 3, 4]
    pinlabels: ["5V", "GND", "data", "clock"]
  First LED:
    type: "input end of the string"
    show_pincount: false
    pins: ["5V", "GND", "DI", "CI"]
    notes: "Feed 5V and GND at both ends of each string.\nA three-wire string has no clock"
cables:
  Signals:
    colors: ["BK", "GN", "YE"]
    show_wirecount: false
    show_wirenumbers: false
  Chip power:
    colors: ["RD", "BK"]
    show_wirecount: false
    show_wirenumbers: false
  Power:
    colors: ["RD", "BK"]
    show_wirecount: false
    show_wirenumbers: false
    gauge: "20 AWG"
  100 Ω in each:
    colors: ["GN", "YE"]
    show_wirecount: false
    show_wirenumbers: false
  Lead:
    colors: ["RD", "BK", "GN", "YE"]
    show_wirecount: false
    show_wirenumbers: false
    gauge: "20 AWG"
    length: 0.5
connections:
  - [{"Pi header": [25, 19, 23]}, {"Signals": [1, 2, 3]}, {"Level shifter": [7, 2, 5]}]
  - [{"LED supply": ["5V", "GND"]}, {"Chip power": [1, 2]}, {"Level shifter": [14, 7]}]
  - [{"LED supply": ["5V", "GND"]}, {"Power": [1, 2]}, {"Lights plug": [1, 2]}]
  - [{"Level shifter": [3, 6]}, {"100 Ω in each": [1, 2]}, {"Lights plug": [3, 4]}]
  - [{"Lights plug": [1, 2, 3, 4]}, {"Lead": [1, 2, 3, 4]}, {"First LED": ["5V", "GND", "DI", "CI"]}]
