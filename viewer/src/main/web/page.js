// @ts-nocheck
// Joins the controls, the worker and the connection. docs/viewer.md lists the settings that the address may carry.
import { Live } from './live.js';
import { Stage } from './stage.js';
import { $, notify, setStatus, showCard, showFigures } from './ui.js';

const MOST_LOSSES = 5;
const settings = new URLSearchParams(location.search);
const worker = new Worker('worker.js', { type: 'module' });
const stage = new Stage(worker, settings.get('executor'));
const fixedFigures = {};
let live = null;
let playing = !settings.has('paused');
let losses = 0;
let choosesExecutor = !settings.has('executor');
let lastFigures, firstWarning;

function giveUp(title, cause) {
  if (live) {
    live.useVideo(cause);
  } else {
    setStatus('bad', title);
    showCard(title, cause, false);
  }
}

/** A session asks for just what its executor can draw, so another executor needs another session. */
function changeExecutor(wanted) {
  stage.attach(wanted);
  live?.startOver();
}

/** Takes WebGL2 after WebGPU has failed, unless the user chose. That needs a new canvas, since a canvas keeps its API. */
function leavesWebGpu() {
  const leaves = choosesExecutor && document.body.dataset.executor !== 'webgl2';
  if (leaves) {
    choosesExecutor = false;
    changeExecutor('webgl2');
  }
  return leaves;
}

function openFile(file) {
  if (!file) return;
  notify(`Opening ${file.name}`);
  worker.postMessage({ type: 'open', file, playing });
}

async function fetchFile(address) {
  showCard('Loading', '', true);
  try {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) throw new Error('it is on another site');
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    openFile(new File([await response.blob()], url.pathname.split('/').pop()));
  } catch (error) {
    giveUp('The stream cannot be loaded', `${address}: ${error.message}`);
  }
}

const events = {
  attached: ({ key }) => ($('executor').value = document.body.dataset.executor = key),
  prefetched: () => (document.body.dataset.prefetched = ''),
  unattached: ({ cause }) => leavesWebGpu() || giveUp('This browser cannot draw the stream', cause),
  broken: ({ cause }) => giveUp('This browser cannot run the viewer', cause),
  undrawable: ({ number, cause }) => leavesWebGpu() || giveUp(`Frame ${number} cannot be drawn`, cause),
  lost() {
    delete document.body.dataset.frame;
    giveUp('The graphics device was lost', 'The graphics device was lost.');
    if (++losses > 1 && leavesWebGpu()) return; // one loss may be a driver's reset, or a machine that slept
    if (losses <= MOST_LOSSES) changeExecutor();
  },
  drawn({ number, width, height, commands }) {
    stage.source = { width, height };
    Object.assign(fixedFigures, { Frame: number, Size: `${width} × ${height}`, Commands: commands });
    document.body.dataset.frame = number;
    $('card').hidden = true;
    live ? live.drawn(number) : setStatus('good', document.body.dataset.file);
  },
  cursor: (cursor) => stage.setCursor(cursor),
  warning({ cause }) {
    firstWarning ??= cause;
    notify(cause);
  },
  send: ({ channel, message, carrier }) => live?.send(channel, message, carrier),
  failed: ({ cause }) => (live ? live.restart(cause) : giveUp('The stream cannot be played', cause)),
  opened({ name }) {
    live?.close();
    live = firstWarning = null;
    document.body.dataset.file = name;
    if (!stage.source) showCard('Loading', name, true);
    $('notice').hidden = $('transport-choice').hidden = true;
    $('player').hidden = false;
  },
  unopened({ name, cause }) {
    notify(`${name} cannot be played: ${cause}`);
    if (!live && !stage.source) giveUp(`${name} cannot be played`, cause);
  },
  place({ position, length, reached, playing: moving }) {
    if (length === 0) return giveUp('The stream cannot be played', firstWarning);
    $('seek').max = length - 1;
    if (reached && !$('seek').matches(':active')) $('seek').value = position;
    $('place').textContent = `${position + 1} / ${length}`;
    $('play').textContent = moving ? 'Pause' : 'Play';
  },
  figures(figures) {
    showFigures(fixedFigures, figures, lastFigures ?? { ...figures, time: 0 });
    lastFigures = window.w3csFigures = figures;
    live?.progress(figures);
  },
};

worker.onmessage = ({ data }) => events[data.type](data);
worker.onerror = ({ message }) =>
  giveUp('The viewer cannot start', message || 'Its files are incomplete. Building them needs npm.');
window.w3csWorker = worker;

$('open').onclick = () => $('file').click();
$('file').onchange = () => {
  openFile($('file').files[0]);
  $('file').value = '';
};
$('executor').onchange = () => {
  choosesExecutor = false;
  changeExecutor($('executor').value);
};
$('hide-cursor').onchange = () => worker.postMessage({ type: 'hideGameCursor', hide: $('hide-cursor').checked });
$('seek').oninput = () => worker.postMessage({ type: 'seek', index: Number($('seek').value) });
$('play').onclick = () => worker.postMessage({ type: 'play', playing: (playing = !playing) });
$('toggle-panel').onclick = () => {
  $('panel').hidden = !$('panel').hidden;
  $('toggle-panel').ariaExpanded = String(!$('panel').hidden);
};
for (const type of ['dragover', 'dragleave', 'drop']) {
  addEventListener(type, (event) => {
    event.preventDefault();
    $('stage').classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') openFile(event.dataTransfer.files[0]);
  });
}

document.body.classList.toggle('embedded', settings.has('embed'));
stage.attach();
if (!settings.has('file')) {
  live = new Live(worker, stage, settings.get('transport'));
} else if (settings.get('file')) {
  fetchFile(settings.get('file'));
} else {
  setStatus('idle', 'No stream');
  showCard('Drop a stream here', 'A capture or a wire stream, plain or .zst. It plays on this device and is sent nowhere.', false);
}
