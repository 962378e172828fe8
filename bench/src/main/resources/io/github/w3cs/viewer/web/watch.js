// Puts the viewer in a frame, and reports on the console when it shows which of the game's frames.
export {};

const NUMBER_BITS = 16;
const REPORT_MILLIS = 200;
const CALM_MILLIS = 2500;

/** @type {string[]} */
const sights = [];
const see = (/** @type {string} */ what, number = 0, time = Date.now()) => sights.push(`@${what}:${number}:${Math.round(time)}`);
setInterval(() => sights.length > 0 && console.log(sights.splice(0).join(' ')), REPORT_MILLIS);

// A first visit is timed once the browser itself has finished starting.
const settings = new URLSearchParams(location.search);
if (settings.has('cold')) await new Promise((resolve) => setTimeout(resolve, CALM_MILLIS));

// The frame finds one connection open, where a visitor would have had to make it.
const [own] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
see('opened', 0, Date.now() - (own.connectEnd - own.connectStart));
const frame = Object.assign(document.createElement('iframe'), { src: `./${location.search}`, width: 320, height: 270 });
const loaded = new Promise((resolve) => (frame.onload = resolve));
document.body.append(frame);
await loaded;

const viewer = /** @type {Window & { w3csWorker: Worker }} */ (frame.contentWindow);
let greeted = false;
let arrived = false;
viewer.w3csWorker.addEventListener('message', ({ data }) => {
  if (data.type === 'send' && !greeted) greeted = see('hello') > 0;
  if (data.type !== 'drawn') return;
  see('drawn', data.number);
  const onCourse = viewer.document.body.dataset.transport === settings.get('transport');
  if (arrived && !onCourse) see('moved');
  arrived ||= onCourse;
});

const video = /** @type {HTMLVideoElement} */ (viewer.document.getElementById('video'));
const bits = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(4 * NUMBER_BITS, 1).getContext('2d', { willReadFrequently: true })
);
video.requestVideoFrameCallback(function read() {
  const time = Date.now();
  bits.drawImage(video, 0, video.videoHeight / 50, video.videoWidth, 2, 0, 0, 4 * NUMBER_BITS, 1);
  const { data } = bits.getImageData(0, 0, 4 * NUMBER_BITS, 1);
  let number = 0;
  for (let bit = 0; bit < NUMBER_BITS; bit++) number |= Number(data[16 * bit + 8] > 128) << bit;
  see('video', number, time);
  video.requestVideoFrameCallback(read);
});
