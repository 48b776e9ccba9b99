import type { Download, Texts } from "../api.js";

declare global {
  interface Routes {
    files: [{ texts: Texts }, { files: { path: string; text: string; stamp: string }[]; saves: boolean }];
    save: [{ path: string; text: string; stamp: string }, { stamp: string }];
    pdf: [{ texts: Texts }, Download];
  }
}
