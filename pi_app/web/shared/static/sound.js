// The table's cues in a browser. Each is made by WebAudio as it plays, so there is nothing to load.
// A browser keeps quiet until the page is first touched: a cue before then is dropped, not saved up.

const KEPT = "parlour.sound";
const BETWEEN = 0.12;
const [C3, EB3, GB3, A3, BB3, B3, C4] = [131, 156, 185, 220, 233, 247, 262];
const [G4, C5, E5, G5, C6] = [392, 523, 659, 784, 1047];

function envelope(out, at, seconds, loudness) {
  const level = out.context.createGain();
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(loudness, at + Math.min(0.012, seconds / 10));
  level.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  level.connect(out);
  return level;
}

function tone(out, at, hertz, seconds, loudness, { type = "sine", slide = 1 } = {}) {
  const wave = out.context.createOscillator();
  wave.type = type;
  wave.frequency.setValueAtTime(hertz, at);
  wave.frequency.exponentialRampToValueAtTime(hertz * slide, at + seconds);
  wave.connect(envelope(out, at, seconds, loudness));
  wave.start(at);
  wave.stop(at + seconds);
}

function bell(out, at, hertz, seconds, loudness) {
  tone(out, at, hertz, seconds, loudness);
  tone(out, at, hertz * 2, seconds / 2, loudness / 3);
  tone(out, at, hertz * 3, seconds / 4, loudness / 8);
}

function knock(out, at, hertz, loudness) {
  const { context } = out;
  const noise = context.createBufferSource();
  noise.buffer = context.createBuffer(1, Math.ceil(context.sampleRate / 10), context.sampleRate);
  noise.buffer.getChannelData(0).forEach((_, i, all) => (all[i] = 2 * Math.random() - 1));
  const wood = context.createBiquadFilter();
  wood.type = "bandpass";
  wood.frequency.value = hertz;
  wood.Q.value = 3;
  noise.connect(wood).connect(envelope(out, at, 0.07, loudness));
  noise.start(at);
  tone(out, at, hertz / 4, 0.05, loudness / 4);
}

function muffled(out, hertz) {
  const felt = out.context.createBiquadFilter();
  felt.frequency.value = hertz;
  felt.connect(out);
  return felt;
}

// Each plays into `out` from the time `at`, and says how soon the next may begin.
const TUNES = new Map(
  Object.entries({
    turn(out, at) {
      bell(out, at, G5, 0.5, 0.25);
      bell(out, at + 0.13, C6, 0.9, 0.25);
      return 0.4;
    },
    dice(out, at) {
      [0, 0.05, 0.11, 0.19, 0.24, 0.34, 0.46].forEach((delay, bounce) =>
        knock(out, at + delay, bounce % 2 ? 1700 : 2300, 0.9 - bounce / 10),
      );
      return 0.5;
    },
    murder(out, at) {
      const strings = muffled(out, 1600);
      tone(out, at, 140, 0.5, 0.35, { slide: 0.35 });
      for (const hertz of [C3, EB3, GB3, C4]) {
        tone(strings, at, 2 * hertz, 0.25, 0.09, { type: "sawtooth" });
        tone(strings, at + 0.22, hertz, 1.5, 0.11, { type: "sawtooth" });
      }
      return 0.9;
    },
    wrong(out, at) {
      const horn = muffled(out, 1100);
      tone(horn, at, B3, 0.5, 0.3, { type: "sawtooth" });
      tone(horn, at + 0.28, BB3, 0.5, 0.3, { type: "sawtooth" });
      tone(horn, at + 0.56, A3, 1.2, 0.3, { type: "sawtooth", slide: 0.88 });
      return 1.1;
    },
    win(out, at) {
      [G4, C5, E5, G5].forEach((hertz, step) => bell(out, at + step * 0.13, hertz, 0.5, 0.22));
      for (const hertz of [C4, E5, G5, C6]) bell(out, at + 0.6, hertz, 1.8, 0.12);
      return 1.4;
    },
  }),
);

/** Plays the named sounds one after another into an audio node. */
export function perform(sounds, out) {
  let at = out.context.currentTime + 0.02;
  for (const name of sounds) if (TUNES.has(name)) at += TUNES.get(name)(out, at) + BETWEEN;
}

export class Sound {
  #context = null;
  #out = null;
  #serial; // undefined until the first scene, and null while the table has made no cue
  #on = true;
  #buttons = new Map();

  constructor() {
    try {
      this.#on = localStorage.getItem(KEPT) !== "off";
    } catch {
      // Storage is forbidden, so the choice lasts as long as the page.
    }
    // Not once only: a phone that has slept needs another touch.
    for (const gesture of ["click", "touchend", "keydown"])
      addEventListener(gesture, () => this.#wake(), { capture: true, passive: true });
    // A kiosk that is allowed to play untouched has no gesture to wait for.
    this.#wake();
  }

  /** Call with every scene. With `mySeat`, only that seat's turn is called. */
  follow(scene, mySeat = null) {
    const { cue, muted } = scene ?? {};
    const before = this.#serial;
    this.#serial = cue?.serial ?? null;
    if (muted) this.#hush();
    else if (cue && before !== undefined && cue.serial !== before)
      this.#play(cue.sounds.filter((s) => s !== "turn" || mySeat === null || cue.seat === mySeat));
  }

  /** Call when the link drops: the cue that is there on coming back is old news. */
  forget() {
    this.#serial = undefined;
  }

  /** This device's mute. It reads `on` while sound is on, and `off` while it is not. */
  button({ on, off }) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "sound";
    button.addEventListener("click", () => this.#switch());
    this.#buttons.set(button, { on, off });
    this.#label();
    return button;
  }

  #label() {
    for (const [button, words] of this.#buttons) {
      button.dataset.sound = this.#on ? "on" : "off";
      button.textContent = words[button.dataset.sound];
    }
  }

  #switch() {
    this.#on = !this.#on;
    try {
      localStorage.setItem(KEPT, this.#on ? "on" : "off");
    } catch {
      // As above.
    }
    this.#label();
    if (this.#on) this.#wake();
    else this.#hush();
  }

  #wake() {
    if (!this.#on) return;
    try {
      this.#context ??= new AudioContext();
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch {
      // This device has no audio.
    }
  }

  #play(sounds) {
    if (!this.#on || this.#context?.state !== "running" || !sounds.length) return;
    this.#hush();
    this.#out = this.#context.createGain();
    this.#out.connect(this.#context.destination);
    perform(sounds, this.#out);
  }

  #hush() {
    const out = this.#out;
    this.#out = null;
    if (!out) return;
    out.gain.setTargetAtTime(0, out.context.currentTime, 0.03); // a cut would click
    setTimeout(() => out.disconnect(), 300);
  }
}
