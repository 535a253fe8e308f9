// How a tagged thing looks. Its id is game, kind and name: a `card` is flat, the rest stand up.
// A game's own `things.js` exports `picture(name)`, and may export `cardPicture(name, pawn)`.
// Without one, its things wear a plain sticker.

import { html } from "./dom.js";
import { badge, pawn } from "./pieces.js";

const LONGEST_LABEL = 18;

/** Returns `face(thing)`: the picture and the name to put on it. */
export async function loadFaces(setting) {
  const load = async (game) => [game, await import(`/games/${game}/things.js`)];
  const artists = Object.fromEntries(await Promise.all(setting.illustrated.map(load)));

  function picture(game, name, card) {
    const seat = Object.keys(setting.seats).find((number) => setting.seats[number].id === name);
    if (card && artists[game]?.cardPicture) return artists[game].cardPicture(name, seat && pawn(seat, setting));
    if (seat) return badge(seat, setting);
    return artists[game]?.picture(name) ?? html("i", { class: "sticker" });
  }

  return (thing) => {
    const [game, , name] = thing.id.split(".");
    const tight = isCard(thing) || thing.name.length > LONGEST_LABEL;
    return [picture(game, name, isCard(thing)), html("span", {}, tight ? thing.short : thing.name)];
  };
}

export const isCard = ({ id }) => id.split(".")[1] === "card";
