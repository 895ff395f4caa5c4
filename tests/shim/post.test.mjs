import assert from "node:assert/strict";
import { test } from "node:test";
import { endOf, inFull, roundsIn, sinceLastPost } from "../../vtt-module/scripts/post/choosing.mjs";
import { isUnwitnessed, stillHidden } from "../../vtt-module/scripts/post/hiding.mjs";
import { writePost } from "../../vtt-module/scripts/post/writing.mjs";
import { useCatalogue } from "../../vtt-module/scripts/text.mjs";

// Node 20 lacks it.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
};

const SENTENCES = {
  "core.round": "Round {round}",
  "ui.someone": "someone",
  "card.offer.ignored": "Ignored: {offer}",
  "card.state.ignored": "Ignored",
  "post.standing": "Standing",
  shoots: "{who} shoots",
};
useCatalogue("en", (key) => SENTENCES[key.replace("PYRULES.", "")]);

const sniper = { token: "s", name: "Sniper" };
const play = (at, ...steps) => ({ at, steps });
const card = (id, plays, more) => ({ format: 2, id, title: id, plays, offers: [], ...more });
const told = (entries) => entries.map(({ card, from }) => `${card.id}${from}`);
const STYLE = { markup: "plain", secrets: false, unnamed: ["s"], standing: [], closing: "" };

test("the next post has new cards, and new plays on old ones", () => {
  const posted = endOf([card("a", [play(1)]), card("b", [play(2)])]);
  const log = [
    card("a", [play(1), play(4)]),
    card("b", [play(2)]),
    card("c", [play(3)]),
    card("d", [play(5)], { undone: true }),
  ];
  assert.deepEqual(told(sinceLastPost(log, posted)), ["a1", "c0"]);
  assert.deepEqual(told(sinceLastPost(log.toSpliced(1, 1), posted)), ["a1", "c0"]);
  assert.deepEqual(told(sinceLastPost(log, {})), ["a0", "b0", "c0"]);
});

test("the rounds of fights that have ended can still be chosen", () => {
  const fights = [["x", 1], ["x", 1], [null, 0], ["y", 1], ["y", 2]]; // prettier-ignore
  const rounds = roundsIn(fights.map(([fight, round]) => card("", [], { fight, round })));
  const found = rounds.map(({ fight, round, cards }) => `${fight}.${round}:${cards.length}`);
  assert.deepEqual(found, ["1.1:2", "2.1:1", "2.2:1"]);
});

test("the players' version betrays no name, step, offer or standing", () => {
  const shot = { text: { key: "shoots", args: { who: sniper } } };
  const offers = [{ label: "Hit the spy", state: "ignored", group: "g", to: null, play: 0 }];
  const entries = inFull([
    card("Hiding", [play(1, { text: "3 successes", secret: true })], { actor: sniper }),
    card("Attack", [play(2, shot, { text: "pool 9", secret: "s" })], { actor: sniper, offers }),
    card("Private", [play(3, { text: "17" })], { veiled: true }),
  ]);
  const style = { ...STYLE, standing: [{ ...sniper, line: "Health 7" }] };
  assert.equal(writePost(entries, style), "Someone: Attack\n  Someone shoots\n  Ignored");
  const whole = writePost(entries, { ...style, secrets: true });
  for (const secret of ["3 successes", "pool 9", "Hit the spy", "17", "Sniper: Health 7"])
    assert.ok(whole.includes(secret), secret);
});

test("a token stays unnamed if it is hidden, or left the scene while it was", () => {
  const lurking = (token) => card(token, [], { actor: { token, name: "", was_hidden: true } });
  const log = [lurking("fled"), lurking("sprung"), card("dead", [], { actor: sniper })];
  const tokens = [{ id: "sprung" }, { id: "waiting", hidden: true }];
  assert.deepEqual(stillHidden(log, tokens), ["waiting", "fled"]);
});

test("what a hidden token does by itself is left out, but for its prose", () => {
  const lurker = { ...sniper, was_hidden: true };
  const naming = (who, secret) => ({ text: { key: "shoots", args: { who } }, secret });
  const vera = { token: "v", name: "Vera" };
  const by = (actor, ...steps) => card("c", [play(1, ...steps)], { actor, prose: "Quiet." });
  assert.ok(isUnwitnessed(by(lurker, naming(lurker), naming(vera, true)), []));
  assert.ok(isUnwitnessed(by(sniper, naming(sniper)), ["s"]));
  assert.ok(isUnwitnessed(by(null, naming(lurker)), []));
  assert.ok(!isUnwitnessed(by(null, { text: "The fight ends" }), []));
  assert.ok(!isUnwitnessed(by(lurker, naming(vera)), []));
  assert.ok(!isUnwitnessed(by(vera, naming(lurker)), []));
  const entries = inFull([by(lurker, naming(lurker))]);
  assert.equal(writePost(entries, { ...STYLE, left_out: ["c"] }), "Quiet.");
});

test("an offer that was simply applied needs no line", () => {
  const offers = [{ label: "Apply 3", state: "applied", group: "g", to: "s", play: 0 }];
  const entries = inFull([card("Attack", [play(1, { text: "takes 3" })], { offers })]);
  assert.equal(writePost(entries, STYLE), "Attack\n  takes 3");
});

test("prose keeps its markup, and a label does not", () => {
  const notes = { prose: "[i]Rain.[/i]", label: "[b]Pick", fight: "x", round: 2 };
  const entries = inFull([card("Check", [play(1, { text: "ok" })], notes)]);
  assert.equal(
    writePost(entries, { ...STYLE, markup: "bbcode" }),
    "[b]Round 2[/b]\n\n[i]Rain.[/i]\n\n[b][[i][/i]b]Pick[/b]\n[list]\n[*]ok\n[/list]",
  );
});
