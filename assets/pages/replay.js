// Lays out a recorded battle. Every sentence and figure comes ready from `src/exchange/pages`.

/**
 * @typedef {{ text: string, figure: string, notes: string[], passed: boolean | null, minor: boolean, lines: Reason[] }} Reason
 * @typedef {{ sort: string, name: string, value: string }} Fact
 * @typedef {{ actor: number, stands: boolean, hp: string, share: number, gauge: number | null, facts: Fact[] }} Card
 * @typedef {{ text: string, when: string, asides: string[], agent: number | null, targets: number[],
 *     number: [text: string, tone: string] | null, stay: number, sides: string[], seats: (number | null)[][],
 *     readings: string[], why: Reason[], other: number | null }} Frame
 * @typedef {{ cards: Card[], frames: Frame[] }} Reel
 * @typedef {{ label: string, name: string, emblem: string, portrait: string | null }} Member
 * @typedef {{ paths: string[], method: string, labels: [number, string][], pins: [number, string, string][] }} Timeline
 * @typedef {{ title: string, summary: string, last: number, seats: number[], cast: Member[],
 *     notes: { frame: number, text: string }[], turns: number[], rounds: number[], timeline: Timeline }} Battle
 */

const KEPT_REELS = 8;
const SEATS_IN_A_COLUMN = 7;

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** @type {(id: string) => HTMLElement} */
const copy = (id) => one("*", document.importNode(/** @type {HTMLTemplateElement} */ (one(id)).content, true));

/** A string among `children` is always text. @type {(tag: string, kind: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, kind, ...children) {
    const element = document.createElement(tag);
    element.className = kind;
    element.append(...children);
    return element;
}

/** @param {string} id */
function unpack(id) {
    const bytes = Uint8Array.from(atob(one(id).textContent ?? ""), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @type {{ reel: number, battles: Battle[] }} */
const { reel: reelLength, battles } = await unpack("#programme");
/** @type {Map<string, Promise<Reel>>} */
const reels = new Map();
const speed = /** @type {HTMLSelectElement} */ (one("#speed"));
let followed = battles.length - 1;
let cursor = 0;
let isPlaying = false;
/** Counts seeks, so that one that was overtaken while unpacking draws nothing. */
let seeks = 0;
/** When the frame in view is over, in playback. */
let due = 0;
/** @type {Reel | undefined} */
let logged;

/** @type {(side: number, at: number) => Promise<[Reel, Frame]>} */
async function frameOf(side, at) {
    const id = `#reel-${side}-${Math.floor(at / reelLength)}`;
    const wanted = reels.get(id) ?? unpack(id);
    reels.delete(id);
    reels.set(id, wanted);
    [...reels.keys()].slice(0, -KEPT_REELS).forEach((old) => reels.delete(old));
    const reel = await wanted;
    return [reel, reel.frames[at % reelLength]];
}

const stages = battles.map((battle, side) => {
    const stage = copy("#stage");
    one(".follow b", stage).textContent = battle.title;
    one(".follow span", stage).textContent = battle.summary;
    one(".follow", stage).onclick = async () => follow(side, side === followed ? cursor : ((await frameOf(followed, cursor))[1].other ?? 0));
    all(".seats", stage).forEach((seats, team) => {
        seats.parentElement?.style.setProperty("--columns", String(Math.min(4, Math.ceil(battle.seats[team] / SEATS_IN_A_COLUMN) || 1)));
        seats.append(...Array.from({ length: battle.seats[team] }, () => make("div", "")));
    });
    one("#stages").append(stage);
    return stage;
});

/** A card stays the same element while its actor does, so that its bar slides. @type {(seat: Element, card: Card, member: Member, frame: Frame) => void} */
function drawCard(seat, card, member, frame) {
    if (one(".card", seat)?.dataset.actor !== String(card.actor)) {
        const fresh = copy("#card");
        Object.assign(fresh.dataset, { actor: card.actor, label: member.label });
        one("b", fresh).textContent = fresh.title = member.name;
        one("path", fresh).setAttribute("d", member.emblem);
        one(member.portrait ? "svg" : "img", fresh).remove();
        one("img", fresh)?.setAttribute("src", `data:image/png;base64,${member.portrait}`);
        seat.replaceChildren(fresh);
    }
    const { classList } = one(".card", seat);
    classList.toggle("out", !card.stands);
    classList.toggle("agent", frame.agent === card.actor);
    classList.toggle("target", frame.targets.includes(card.actor));
    one(".hp", seat).textContent = card.hp;
    all(".bar", seat).forEach((bar, index) => {
        const share = [card.hp ? card.share : null, card.gauge][index];
        bar.hidden = share === null;
        one("i", bar).style.width = `${100 * (share ?? 0)}%`;
    });
    one(".facts", seat).replaceChildren(...card.facts.map((fact) => make("span", fact.sort, `${fact.name} `, make("b", "", fact.value))));
}

/** Arrows keep to the aisle between the sides and the gaps between the rows. @type {(field: HTMLElement, frame: Frame) => void} */
function drawAction(field, frame) {
    const [corner, party, enemies] = [field, ...all(".seats", field)].map((it) => it.getBoundingClientRect());
    const aisle = (party.right + enemies.left) / 2 - corner.left;
    /** From the aisle to an actor's card. @type {(actor: number | null) => number[][]} */
    const way = (actor) => {
        const box = one(`[data-actor="${actor}"]`, field)?.getBoundingClientRect();
        if (!box) return [];
        const [top, edge] = [box.top - corner.top, (box.left < party.right ? box.right : box.left) - corner.left];
        const isByAisle = Math.abs(edge - aisle) < (enemies.left - party.right) / 2 + 1;
        const middle = box.left + box.width / 2 - corner.left;
        return isByAisle ? [aisle, edge].map((x) => [x, top + box.height / 2]) : [[aisle, top - 3], [middle, top - 3], [middle, top + 2]];
    };
    const [from, tone] = [way(frame.agent).reverse(), frame.number?.[1] ?? "nothing"];
    const arrows = frame.targets.filter((it) => from.length > 0 && it !== frame.agent).map((it) => `M${[...from, ...way(it)].join("L")}`);
    one(".arrows", field).setAttribute("class", `arrows ${tone}`);
    one(".arrows path", field).setAttribute("d", arrows.join(""));
    all(isPlaying ? ".number:not(.rising)" : ".number", field).forEach((it) => it.remove());
    const [spot] = way(frame.targets[0] ?? null);
    if (frame.number && spot) {
        const number = make("span", `number ${tone} ${isPlaying ? "rising" : ""}`, frame.number[0]);
        Object.assign(number.style, { left: `${spot[0]}px`, top: `${spot[1]}px` });
        number.onanimationend = () => number.remove();
        field.append(number);
    }
}

/** @type {(side: number, reel: Reel, frame: Frame) => void} */
function drawStage(side, reel, frame) {
    const stage = stages[side];
    one("h2", stage).textContent = frame.text;
    one(".asides", stage).textContent = frame.asides.join(" ");
    all("h3 small", stage).forEach((title, team) => (title.textContent = frame.sides[team]));
    all(".seats", stage).forEach((seats, team) => frame.seats[team].forEach((card, seat) => {
        if (card === null) seats.children[seat].replaceChildren();
        else drawCard(seats.children[seat], reel.cards[card], battles[side].cast[reel.cards[card].actor], frame);
    }));
    drawAction(one(".field", stage), frame);
}

/** @type {(lines: Reason[]) => HTMLElement} */
const reasons = (lines) => make("ul", "", ...lines.map((line) => {
    const kind = `${line.minor ? "minor" : ""} ${line.passed === null ? "" : line.passed ? "passed" : "failed"}`;
    return make("li", kind, make("b", "", line.figure), line.text, ...line.notes.map((note) => make("small", "", note)), reasons(line.lines));
}));

/** A line of the log or of the notes, which goes to its frame. @type {(at: number, margin: string, text: string, kind?: string) => HTMLElement} */
function line(at, margin, text, kind = "") {
    const button = make("button", kind, make("small", "", margin), make("span", "", text));
    button.dataset.at = String(at);
    button.onclick = () => go(at);
    return button;
}

/** @param {Reel} reel */
function drawLog(reel) {
    const [log, { last, notes }] = [one("#log"), battles[followed]];
    const first = cursor - (cursor % reelLength);
    if (logged !== reel) {
        logged = reel;
        const lines = reel.frames.flatMap((frame, index) => [
            line(first + index, frame.when === reel.frames[index - 1]?.when ? "" : frame.when, frame.text),
            ...notes.filter((note) => note.frame === first + index).map((note) => line(note.frame, "Note", note.text, "noted")),
        ]);
        const [earlier, later] = [line(first - 1, "", "Earlier…", "noted"), line(first + reelLength, "", "Later…", "noted")];
        log.replaceChildren(...(first > 0 ? [earlier] : []), ...lines, ...(first + reelLength <= last ? [later] : []));
    }
    one("[aria-current]", log)?.removeAttribute("aria-current");
    const current = one(`[data-at="${cursor}"]`, log);
    current.ariaCurrent = "true";
    if (current.offsetTop < log.scrollTop || current.offsetTop > log.scrollTop + log.clientHeight - 40) {
        log.scrollTop = current.offsetTop - log.clientHeight / 2;
    }
}

/** @param {number} at */
const along = (at) => `${(100 * at) / Math.max(1, battles[followed].last)}%`;

/** @param {number} wanted */
async function show(wanted) {
    const [battle, seek] = [battles[followed], ++seeks];
    cursor = Math.max(0, Math.min(battle.last, wanted));
    const [reel, frame] = await frameOf(followed, cursor);
    const beside = frame.other === null ? null : await frameOf(1 - followed, frame.other);
    if (seek !== seeks) return;
    drawStage(followed, reel, frame);
    if (beside) drawStage(1 - followed, ...beside);
    drawLog(reel);
    all("#readings dd").forEach((reading, index) => (reading.textContent = frame.readings[index]));
    one("#when").textContent = frame.when;
    one("#frame").textContent = `Frame ${cursor} of ${battle.last}`;
    one("#playhead").style.left = along(cursor);
    one("#note").textContent = battle.notes.find((note) => note.frame === cursor)?.text ?? "";
    one("#explained").textContent = one("#track").ariaValueText = frame.text;
    one("#reasons").replaceChildren(reasons(frame.why));
    one("#track").ariaValueNow = String(cursor);
    if (!isPlaying) return;
    if (cursor === battle.last) return play(false);
    // After a pause of the page, playback goes on from now and doesn't catch up.
    due = Math.max(due, performance.now() - 250) + (1000 * frame.stay) / Number(speed.value);
    setTimeout(() => seek === seeks && isPlaying && show(cursor + 1), due - performance.now());
}

/** @param {boolean} plays */
function play(plays) {
    [isPlaying, due] = [plays, performance.now()];
    one("#play").ariaPressed = String(plays);
    if (plays) show(cursor === battles[followed].last ? 0 : cursor);
}

/** @param {number} at */
function go(at) {
    play(false);
    return show(at);
}

/** Gives the timeline, the log and Why to one of the battles. @type {(side: number, at: number) => Promise<void>} */
function follow(side, at) {
    const { last, notes, timeline } = battles[(followed = side)];
    /** @type {(element: HTMLElement, at: number) => HTMLElement} */
    const placed = (element, at) => (Object.assign(element.style, { left: along(at) }), element);
    stages.forEach((stage, own) => (one(".follow", stage).ariaPressed = String(own === side)));
    all("#track svg").forEach((plot) => plot.setAttribute("viewBox", `0 -0.08 ${Math.max(1, last)} 1.16`));
    all("#track path").forEach((path, index) => path.setAttribute("d", timeline.paths[index]));
    one("#track").ariaValueMax = String(last);
    one("#method").title = timeline.method;
    one("#labels").replaceChildren(...timeline.labels.map(([at, text]) => placed(make("small", "", text), at)));
    one("#pins").replaceChildren(...timeline.pins.map(([at, kind, text]) => {
        return placed(Object.assign(make("button", kind), { title: text, ariaLabel: text, onclick: () => go(at) }), at);
    }));
    one("#notes").replaceChildren(...notes.map((note) => line(note.frame, `Frame ${note.frame}`, note.text)));
    one('[data-page="notes"]').hidden = notes.length === 0;
    return go(at);
}

/** @param {string | undefined} page */
function turnTo(page) {
    all("[role=tab]").forEach((tab) => (tab.ariaSelected = String(tab.dataset.page === page)));
    all("[role=tabpanel]").forEach((panel) => (panel.hidden = panel.id !== page));
    if (logged) drawLog(logged);
}

/** @type {(frames: number[]) => Promise<void>} */
const toEarlier = (frames) => go(frames.findLast((at) => at < cursor) ?? 0);
/** @type {(frames: number[]) => Promise<void>} */
const toLater = (frames) => go(frames.find((at) => at > cursor) ?? Infinity);
/** @type {(by: number) => void} */
const changeSpeed = (by) => void (speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by)));
/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
    " ": () => (isPlaying ? go(cursor) : play(true)),
    ArrowLeft: () => go(cursor - 1),
    ArrowUp: () => go(cursor - 1),
    ArrowRight: () => go(cursor + 1),
    ArrowDown: () => go(cursor + 1),
    "Shift+ArrowLeft": () => toEarlier(battles[followed].turns),
    "Shift+ArrowRight": () => toLater(battles[followed].turns),
    PageUp: () => toEarlier(battles[followed].rounds),
    PageDown: () => toLater(battles[followed].rounds),
    Home: () => go(0),
    End: () => go(Infinity),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
};

document.onkeydown = (event) => {
    const action = (event.shiftKey && keys[`Shift+${event.key}`]) || keys[event.key];
    const isInField = event.target === speed || (event.target === one("#all") && event.key === " ");
    if (action && !isInField && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        action();
    }
};
// Firefox presses a focused button when Space comes up, whatever became of its going down.
document.onkeyup = (event) => event.key !== " " || !(event.target instanceof HTMLButtonElement);
all("[data-key]").forEach((button) => (button.onclick = () => keys[button.dataset.key ?? ""]?.()));
all("[role=tab]").forEach((tab) => (tab.onclick = () => turnTo(tab.dataset.page)));

const track = one("#track");
track.onpointerdown = track.onpointermove = (event) => {
    if (event.type === "pointerdown" && !(event.target instanceof HTMLButtonElement)) track.setPointerCapture(event.pointerId);
    const { left, width } = track.getBoundingClientRect();
    if (track.hasPointerCapture(event.pointerId)) go(Math.round(((event.clientX - left) / width) * battles[followed].last));
};

const linked = () => /^#frame=(\d+)$/.exec(location.hash)?.[1];
const { notes } = battles[followed];
window.onhashchange = () => go(Number(linked() ?? cursor));
window.onresize = () => show(cursor);
one("main").hidden = false;
turnTo(notes.length > 0 ? "why" : "log");
await follow(followed, Number(linked() ?? notes[0]?.frame ?? 0));
