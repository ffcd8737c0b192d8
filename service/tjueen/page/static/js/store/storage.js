// What the browser keeps. Something that cannot be read is never written over until its owner says so.

import { newEditor, newRound } from "../table/round.js";
import { deserialize, fitsFormat, serialize, UnreadableData } from "./formats.js";

/** @returns {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
function storageOrMemory() {
  try {
    localStorage.getItem("");
    return localStorage;
  } catch {
    const memory = new Map();
    return {
      getItem: (key) => memory.get(key) ?? null,
      setItem: memory.set.bind(memory),
      removeItem: memory.delete.bind(memory),
    };
  }
}

const storage = storageOrMemory();
export const storageIsOff = !(storage instanceof Storage);

/** @template {keyof State} Kind */
class StoredItem {
  /** Why what is kept cannot be read. */
  damage = "";
  /** The browser did not take `content`. */
  unsaved = false;
  migrated = false;
  /** @type {string | null} */
  raw = null;

  /**
   * @param {Kind} kind
   * @param {Stored[Kind]} empty
   */
  constructor(kind, empty) {
    this.kind = kind;
    this.key = `tjueen.${kind}`;
    this.content = this.empty = empty;
  }

  /** @param {StatedRules} [houseRules] */
  load(houseRules) {
    const raw = storage.getItem(this.key);
    if (raw === this.raw) return this.content;
    Object.assign(this, { raw, content: this.empty, damage: "", unsaved: false, migrated: false });
    try {
      if (raw !== null) Object.assign(this, deserialize(this.kind, raw, houseRules));
    } catch (error) {
      if (!(error instanceof UnreadableData)) throw error;
      this.damage = error.message;
    }
    return this.content;
  }

  /**
   * Whether the browser took it.
   * @param {Stored[Kind]} content
   */
  save(content) {
    if (this.damage || !fitsFormat(this.kind, content)) return false;
    const raw = serialize(this.kind, content);
    try {
      storage.setItem(this.key, raw);
    } catch {
      return false;
    }
    Object.assign(this, { raw, content, unsaved: false, migrated: false });
    return true;
  }

  /**
   * For what must go on working where the browser has no room.
   * @param {Stored[Kind]} content
   */
  saveOrKeepInMemory(content) {
    if (!this.save(content)) Object.assign(this, { content, unsaved: true });
  }

  discard() {
    storage.removeItem(this.key);
  }
}

export const storedItems = {
  rules: new StoredItem("rules", { rules: {} }),
  table: new StoredItem("table", { own: newEditor(newRound(), null), by_hand: false, drafts: [] }),
  evening: new StoredItem("evening", { starting_chips: "", people: [], rounds: [], rules: null }),
};
