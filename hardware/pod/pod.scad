// A seat's pod: a wedge that prints face down, a base, and a hood that prints on its foot.
// x runs to the player's right, y away from them, z up from the top of the base.

part = "assembly"; // [assembly, exploded, shell, base, hood]
screen = "sh1106"; // [sh1106, ssd1306]
link = "hub"; // [hub, usb]
seat = 1; // [0:6]
label = [50, 25]; // a recess in the back, for a paper label

include <sizes.scad>
include <common.scad>

assert(screen == "sh1106" || screen == "ssd1306", "screen must be sh1106 or ssd1306");
assert(link == "hub" || link == "usb", "link must be hub or usb");
face = link == "usb" ? usb_face : hub_face;
oled = screen == "sh1106" ? sh1106 : ssd1306;
board = oled[0];
glass = oled[1];
pixels = oled[2];
board_top = screen_at + pixels[1] / 2 + pixels[2];
board_front = -wall - glass[2] - 0.2; // the board bears on pads, so the glass bears on nothing

depth = face * cos(tilt);
filter_board = [40, 20];
filter_at = depth - 35;
pico_middle = [width / 2 - wall - play - pico[0] / 2, pico_at];
pico_posts = [for (x = [-1, 1], y = [-1, 1]) pico_middle + [x * pico_holes[0], y * pico_holes[1]] / 2];
post = 6; // clears the socket, and the debug plug of a Pico H
screws = [for (x = [-1, 1], y = [5, depth - 5]) [x * (width / 2 - 5), y]];
ears = [for (x = [-1, 1]) [x * (hood_width / 2 + wall + 5), screen_at]];
buttons = [for (i = [-1:1]) [i * button_pitch, buttons_at]];

// On the face, y runs up the slope and z out of it.
module on_face() translate([0, 0, front - floor_thickness]) rotate([tilt, 0, 0]) children();
module face_down() rotate([180 - tilt, 0, 0]) translate([0, 0, floor_thickness - front]) children();
module outline(inset = 0) translate([0, depth / 2])
    rounded([width - 2 * inset, depth - 2 * inset], 5 - inset);
module under_face(by) intersection() {
    children();
    on_face() slab([300, 300, 150], -100, -150 - by);
}

module screen_seat() translate([0, board_top - board[1] / 2, 0]) {
    rim = -board_front + board[2];
    translate([0, 0, -rim]) linear_extrude(rim - 1) difference() {
        square([board[0], board[1]] + 2 * (play + 1.6) * [1, 1], center = true);
        square([board[0], board[1]] + 2 * play * [1, 1], center = true);
        square([16, 100], center = true); // the ribbon folds round one edge, wires leave the other
    }
    for (x = [-1, 1], y = [-1, 1])
        translate([x * (board[0] / 2 - 1), y * (board[1] / 2 - 1), board_front])
            slab([4, 4, -board_front - 1], -2);
}

module window() hull() for (step = [[-wall - e, 0], [0, 1.5]]) {
    margin = window_margin + step[1];
    translate([0, screen_at, step[0]])
        cube([pixels[0] + 2 * margin, pixels[1] + 2 * margin, e], center = true);
}

module legends() translate([0, buttons_at + 13, -0.4]) linear_extrude(1) {
    for (turn = [0, 180]) rotate(turn) translate([button_pitch, 0]) circle(2.6, $fn = 3);
    circle(2, $fn = 16);
}

module shell() difference() {
    union() {
        difference() {
            under_face(0) linear_extrude(150) outline();
            under_face(wall) translate([0, 0, -1]) linear_extrude(150) difference() {
                outline(wall);
                at(screws) square(8, center = true);
            }
        }
        on_face() {
            screen_seat();
            at(ears) translate([0, 0, -9]) cylinder(d = 7, h = 8, $fn = 12);
        }
    }
    on_face() {
        window();
        legends();
        at(buttons) cylinder(d = button_hole, h = 2 * wall + 1, center = true, $fn = 32);
        at(ears) cylinder(d = pilot, h = 20, center = true, $fn = 12);
    }
    at(screws) cylinder(d = pilot, h = 20, center = true, $fn = 12);
    if (link == "usb") translate([width / 2, 0]) slab([3 * wall, usb_plug[0], usb_plug[1] + 1],
                                                      pico_at - usb_plug[0] / 2, -1);
    else translate([0, depth - wall / 2]) cable_slot(cable);
    slab([label[0], 1, label[1]], depth - 0.4, 22);
}

module base() difference() {
    union() {
        translate([0, 0, -floor_thickness]) linear_extrude(floor_thickness) outline();
        if (link == "usb") at(pico_posts) translate([0, 0, -e]) linear_extrude(post) difference() {
            circle(d = 3.3, $fn = 12);
            circle(d = 1.7, $fn = 12);
        } else {
            translate([0, depth - wall - 6]) saddle();
            translate([0, filter_at + filter_board[1] / 2, -e]) linear_extrude(2) difference() {
                square(filter_board + [3, 3], center = true);
                square(filter_board + 2 * [play, play], center = true);
            }
        }
    }
    at(screws) countersunk();
}

// Open towards the player, so that a child looks in as well as an adult.
module hood() difference() {
    union() {
        rotate([90, 0, 90]) linear_extrude(hood_width + 2 * wall, center = true) polygon([
            [hood_from, 0], [hood_to + wall, 0],
            [hood_to + wall, hood_depth], [hood_lip, hood_depth]]);
        linear_extrude(wall) hull() at(ears) circle(5);
    }
    slab([hood_width, hood_to, hood_depth + 2], 0, -1);
    at(ears) cylinder(d = 3.4, h = 10, center = true, $fn = 12);
    if (seat > 0) translate([0, hood_to + wall - 0.6, hood_depth / 2]) rotate([90, 0, 180])
        linear_extrude(1) text(str(seat), size = 18, font = "DejaVu Sans:style=Bold",
                               halign = "center", valign = "center", $fn = 12);
}

module screen_model() on_face() {
    color("navy") slab(board, board_top - board[1], board_front - board[2] - e);
    color("black") slab([glass[0], glass[1], glass[2]], board_top - glass[3] - glass[1], board_front);
    color("cyan") slab([pixels[0], pixels[1], 0.1], screen_at - pixels[1] / 2, -wall - 0.2);
}

module button_models() color("firebrick") on_face() at(buttons) {
    cylinder(d = 18, h = 4);
    cylinder(d1 = 13, d2 = 10, h = 8);
}

module pico_model() translate(pico_middle) {
    color("green") slab(pico, -pico[1] / 2, post);
    color("silver") translate([pico[0] / 2 - 1.5, 0]) slab([5.6, 8, 2.7], -4, post - 2.7);
    color("dimgray") for (y = [-1, 1]) slab([50.8, 2.5, 8.5], y * 8.89 - 1.25, post + pico[2]);
}

module assembly(gap) {
    color("burlywood") render() shell();
    color("sienna") translate([0, 0, -gap]) render() base();
    color("sienna") on_face() translate([0, 0, gap]) render() hood();
    if (link == "usb") translate([0, 0, -gap]) pico_model();
    screen_model();
    button_models();
}

if (part == "shell") face_down() shell();
else if (part == "base") translate([0, 0, floor_thickness]) base();
else if (part == "hood") hood();
else if (part == "assembly") assembly(0);
else if (part == "exploded") assembly(25);
else assert(part == "none", "part must be assembly, exploded, shell, base or hood");
