// Reads and writes the three items that the store keeps in `localStorage`. An item that cannot be read is never
// overwritten until the user chooses to throw it away.

import { newEditor, newRound } from "../table/round.js";
import { deserialize, fitsFormat, serialize, UnreadableData } from "./formats.js";

/**
 * Returns `localStorage`, or a substitute in memory if the browser forbids its use.
 * @returns {Pick<Storage, "getItem" | "setItem" | "removeItem">}
 */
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

/**
 * One key in the browser's storage, with its parsed content.
 * @template {keyof State} Kind
 */
class StoredItem {
  /** Why the stored text cannot be read, or "" if it can. */
  damage = "";
  /** `content` is only in memory, because it could not be saved. */
  unsaved = false;
  /** The stored text is still in an older format. */
  migrated = false;
  /**
   * The stored text, as last read or written.
   * @type {string | null}
   */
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

  /**
   * Returns the content, which is parsed again only if the stored text has changed. A damaged item reads as empty.
   * @param {StatedRules} [houseRules]
   */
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
   * Saves the content, and returns whether that worked.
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
   * Saves the content, or keeps it in memory so that play can go on when the storage is full.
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
  evening: new StoredItem("evening", { starting_chips: "", people: [], seating: null, rounds: [], rules: null }),
};
