import type { Download, Texts } from "../api.js";
import type { File } from "./saving.js";

declare global {
  /** Each that is left out is as `sabre.toml` says. */
  type PrintSettings = Partial<
    Record<"sheets" | "paper" | "card_size" | "cards" | "seat" | "player", string> & Record<"duplex" | "low_ink" | "spares" | "landscape" | "troops", boolean>
  >;

  interface Routes {
    files: [{ texts: Texts }, { files: (File & { used: boolean })[]; saves: boolean }];
    save: [File, { stamp: string }];
    copy: [{ texts: Texts }, { key: string; notes: string[] }];
    differences: [{ old: string; new: string }, [sign: string, line: string][][]];
    contents: [{}, [name: string, sort: string][]];
    add: [{ texts: Texts; name: string; bytes: string }, { texts: Texts; notes: string[] }];
    printing: [{ texts: Texts }, { usual: PrintSettings; seats: string[]; players: string[]; has_map: boolean; has_rosters: boolean }];
    print: [{ texts: Texts; settings: PrintSettings }, Download];
    export: [{ texts: Texts; to: string }, Download];
    link: [{ texts: Texts }, string];
  }
}
