// Sound. A browser allows none until the player has clicked, tapped or pressed a key.

/** @type {{ context: AudioContext, loopVolume: GainNode } | undefined} */
let speaker;
/** @type {{ sound?: AudioBuffer, volume: number, source?: AudioBufferSourceNode }} */
const loop = { volume: 0 };

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 * @returns {AudioBuffer | undefined}
 */
function soundOf(samples, rate) {
  if (samples.length === 0) {
    return undefined;
  }
  const sound = new AudioBuffer({ length: samples.length, sampleRate: rate });
  sound.copyToChannel(samples, 0);
  return sound;
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 * @param {number} volume
 */
export function play(samples, rate, volume) {
  if (speaker && !document.hidden) {
    const { context } = speaker;
    const source = new AudioBufferSourceNode(context, { buffer: soundOf(samples, rate) });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start();
  }
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 */
export function setLoop(samples, rate) {
  loop.sound = soundOf(samples, rate);
  restartTheLoop();
}

/** @param {number} volume */
export function setLoopVolume(volume) {
  loop.volume = volume;
  if (speaker) {
    speaker.loopVolume.gain.value = volume;
  }
}

function restartTheLoop() {
  loop.source?.stop();
  loop.source = undefined;
  if (speaker && loop.sound) {
    loop.source = new AudioBufferSourceNode(speaker.context, { buffer: loop.sound, loop: true });
    loop.source.connect(speaker.loopVolume);
    loop.source.start();
  }
}

function turnOn() {
  if (!speaker) {
    const context = new AudioContext();
    speaker = { context, loopVolume: new GainNode(context, { gain: loop.volume }) };
    speaker.loopVolume.connect(context.destination);
    restartTheLoop();
  }
  void speaker.context.resume();
}

export function listenForTheFirstClick() {
  // A finger counts only when it lifts. Later ones matter too, since a phone call suspends the sound.
  for (const kind of ["mousedown", "touchend", "keydown"]) {
    addEventListener(kind, turnOn, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    void (document.hidden ? speaker?.context.suspend() : speaker?.context.resume());
  });
}
