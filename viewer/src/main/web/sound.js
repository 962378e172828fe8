// @ts-nocheck
// The stream's sound and its button. Browsers let a page make sound only once it has been clicked.
import { $ } from './ui.js';

let wanted = true;

const isOn = () => wanted && !$('audio').paused;
const label = () => ($('sound').textContent = isOn() ? 'Mute' : 'Unmute');

function play() {
  $('audio').muted = !wanted;
  if ($('audio').srcObject) $('audio').play().then(label, label);
}

/** Plays a track, or with null stops. */
export function setSound(track) {
  $('audio').srcObject = track && new MediaStream([track]);
  $('sound').hidden = !track;
  play();
}

$('sound').onclick = () => {
  wanted = !isOn();
  play();
};
$('stage').addEventListener('pointerup', play);
