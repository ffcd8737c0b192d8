// Tests the library engine-blackjack against Tjueen's cases. In this folder, run:
//
// npm ci
// tjueen cases --rules '{"dealer_hits_soft_17": true, "insurance": false, "max_hands": 1}' --deal PPDD > cases.jsonl
// node --test
//
// Some cases fail, because this dealer draws on a hard 17 that ends in an ace.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const test = require("node:test");
const { Game, actions, presets } = require("engine-blackjack");

const RULES = presets.getRules({ standOnSoft17: false, split: false, surrender: false, insurance: false });
const VALUES = { A: 1, J: 10, Q: 10, K: 10 };

function toCard(card) {
  const text = card.slice(0, -1);
  return { text, suite: card.at(-1), value: VALUES[text] ?? Number(text) };
}

function offered({ stage, handInfo: { right } }) {
  const names = ["hit", "stand", "double", "split", "surrender", "insurance"];
  return stage === "done" ? [] : names.filter((name) => right.availableActions[name]);
}

for (const line of fs.readFileSync(`${__dirname}/cases.jsonl`, "utf8").trim().split("\n")) {
  const { id, about, bet, shoe, steps, net } = JSON.parse(line);
  test(`${id}: ${about}`, () => {
    const deck = shoe.map(toCard).reverse(); // the library deals from the end
    const game = new Game({ ...presets.defaultState(RULES), deck });
    let state = game.dispatch(actions.deal({ bet }));
    for (const step of steps) {
      assert.deepEqual(offered(state), step.actions);
      state = game.dispatch(actions[step.action]({ position: "right" }));
    }
    assert.deepEqual(offered(state), []);
    assert.equal(state.wonOnRight - state.finalBet, net);
  });
}
