// Every size that the printed pod and the cardboard pod share, in millimetres and degrees.
// cardboard.py reads this file too: keep each value a plain number or list on one line.
// README.md says where the bought parts' sizes come from, and which to measure.

// A screen: board [width, height, thickness], glass [width, height, thickness, from the
// board's top edge], pixels [width, height, from the board's top edge].
sh1106 = [[35.4, 33.5, 1.2], [34.5, 23.0, 1.5, 5.25], [29.42, 14.7, 7.35]];
ssd1306 = [[27.3, 27.8, 1.2], [26.7, 19.26, 1.5, 4.3], [21.74, 10.86, 6.4]];
window_margin = 1.5; // round the pixels: makers place the glass up to 1 mm apart

button_hole = 12.4;
button_pitch = 23;

width = 76;
hub_face = 84; // the sloping face's length
usb_face = 88; // longer, for the jumper wires' plugs behind the screen
tilt = 35; // under 45, so that the walls print without supports
front = 17; // the front edge's height above the table
buttons_at = 17; // up the face, to the buttons' centres
screen_at = 54; // up the face, to the middle of the pixels

hood_width = 40; // inside
hood_depth = 36;
hood_from = 34; // up the face, to the foot of the cheeks
hood_lip = 44; // ... to their tips
hood_to = 72; // ... to the roof

cable = 6.5;

// The Pico lies across the floor with its pins up, and its socket at the right-hand wall.
pico = [51, 21, 1];
pico_holes = [47, 11.4]; // between their centres
pico_at = 49; // from the front edge, to its middle
usb_plug = [13, 10]; // the opening's width and height
