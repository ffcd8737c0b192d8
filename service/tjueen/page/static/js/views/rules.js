// The Rules section: a preset, the most common rules, and the others in their groups. The dock shows the house edge.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { pageData } from "../page-data.js";
import { roundStatus } from "../referee/round-status.js";
import { notify } from "../screen.js";
import { undo } from "../store/store.js";
import { currentEditor, editRules, undoScope } from "../table/editor.js";
import { t } from "../words.js";
import { dropdown, faultNote, messagesAt, redoKey, undoKey } from "./fields.js";
import { houseEdge, oddsFor } from "./house-edge.js";
import { ruleField } from "./rule-fields.js";
import { fallbackRules, isIrrelevant, presetOf } from "./rule-summary.js";
import { beforeRulesChange } from "./saving.js";

/**
 * Replaces all the rules with a preset, or with nothing. If that loses the user's own settings, it offers them back.
 * @param {string | undefined} preset
 */
function startFromPreset(preset) {
  const scope = undoScope("rules");
  const hadOwnRules = Object.keys(currentEditor().round.rules).some((name) => name !== "preset");
  const result = editRules(preset ? t("the preset") : t("forgetting the rules"), () => (preset ? { preset } : {}));
  if (result !== "changed" || (preset && !hadOwnRules)) return;
  notify({ text: t("The rules that you had set are gone."), action: [t("Put them back"), () => undo(scope)] });
}

/** @param {string | undefined} preset */
const choosePreset = (preset) => beforeRulesChange(() => startFromPreset(preset));

/** @param {StatedRules} rules */
function presetField(rules) {
  /** @type {[string | undefined, string][]} */
  const presets = pageData.presets.map(({ name, title }) => [name, title]);
  const explanation = t(
    "Set only what your table has agreed. The referee assumes the rest, and says so when it matters.",
  );
  return h(
    "div.rule",
    { class: rules.preset && "stated" },
    h("label.title", { for: "preset" }, t("Start from")),
    dropdown("preset", [[undefined, t("No preset")], ...presets], rules.preset, choosePreset),
    h("p.quiet", null, presetOf(rules)?.description ?? explanation),
  );
}

/** @returns {View} */
export function rulesView() {
  const { rules } = currentEditor().round;
  const odds = oddsFor(rules);
  roundStatus(currentEditor()); // so that it is known in time whether the round is finished
  const inForce = { ...fallbackRules(rules), ...rules };
  // A rule that cannot apply is left out, unless somebody has set it.
  const fields = (/** @type {string[]} */ names) => {
    const listed = names.flatMap((one) => pageData.rules.filter(({ name }) => name === one));
    const shown = listed.map(
      (rule) => (rule.name in rules || !isIrrelevant(rule, inForce)) && ruleField(rule, rules, odds),
    );
    return h("div.rule-list", null, shown);
  };
  const groups = pageData.groups.map(({ title, rules: names }) => {
    const count = names.filter((name) => name in rules).length;
    const set = count > 0 && h("span.quiet", null, ` · ${t("{count} set", { count })}`);
    return h("details.group", null, h("summary", null, title, set), fields(names));
  });
  const none = !Object.keys(rules).length;
  const forget = button(
    "",
    t("Forget all agreed rules"),
    singleTap(() => choosePreset(undefined)),
    { disabled: none },
  );
  const content = h(
    "section.panel",
    null,
    h("h2", null, t("House rules")),
    presetField(rules),
    fields(pageData.common),
    groups,
    h("div.row", null, redoKey(undoScope("rules"), beforeRulesChange), forget),
  );
  const faults = faultNote("rules", messagesAt(odds.faults, "/"));
  return {
    content,
    keys: h("div.keypad.cost", null, faults || houseEdge(odds), undoKey(undoScope("rules"), "undo", beforeRulesChange)),
  };
}
