import type { Table, Texts } from "../api.js";

declare global {
  interface Routes {
    odds: [{ texts: Texts; of: string }, Table[]];
    balance: [{ texts: Texts; games: number }, Table[]];
  }
}
