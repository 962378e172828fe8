// @ts-nocheck
// Joins the controls, the worker and the connection. docs/viewer.md lists the settings that the address may carry.
import { releaseWorker, worker } from './boot.js';
import { Controls } from './controls.js';
import { Inspecting } from './inspecting.js';
import { Live } from './live.js';
import { Stage } from './stage.js';
import { $, notify, setStatus, showCard, showFigures } from './ui.js';

const MOST_LOSSES = 5;
const settings = new URLSearchParams(location.search);
const stage = new Stage(worker, settings.get('executor'));
const controls = new Controls(worker, settings);
const inspecting = new Inspecting(worker, controls, settings);
const fixedFigures = {};
let live = null;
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

async function fetchFile(address) {
  showCard('Loading', '', true);
  try {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) throw new Error('it is on another site');
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    controls.open(new File([await response.blob()], decodeURIComponent(url.pathname.split('/').pop())));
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
    $('inspect').hidden = false;
    live ? live.drawn(number) : setStatus('good', document.body.dataset.file);
  },
  cursor: (cursor) => stage.setCursor(cursor),
  warning: ({ cause }) => notify(cause),
  damage(damage) {
    firstWarning ??= damage.faults[0];
    controls.damaged(damage);
  },
  answer: (answer) => inspecting.answered(answer),
  send: ({ channel, message, carrier }) => live?.send(channel, message, carrier),
  failed: ({ cause }) => (live ? live.restart(cause) : giveUp('The stream cannot be played', cause)),
  opened({ name }) {
    live?.close();
    live = firstWarning = null;
    document.body.dataset.file = name;
    if (!stage.source) showCard('Loading', name, true);
    $('notice').hidden = $('transport-choice').hidden = true;
    controls.opened();
    inspecting.fileOpened();
  },
  unopened({ name, cause }) {
    notify(`${name} cannot be played: ${cause}`);
    if (!live && !stage.source) giveUp(`${name} cannot be played`, cause);
  },
  place(place) {
    if (place.length === 0) return giveUp('The stream cannot be played', firstWarning);
    controls.show(place);
    inspecting.moved(place);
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
releaseWorker();
window.w3csWorker = worker;

$('executor').onchange = () => {
  choosesExecutor = false;
  changeExecutor($('executor').value);
};
$('hide-cursor').onchange = () => worker.postMessage({ type: 'hideGameCursor', hide: $('hide-cursor').checked });
$('toggle-panel').onclick = () => {
  $('panel').hidden = !$('panel').hidden;
  $('toggle-panel').ariaExpanded = String(!$('panel').hidden);
};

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
