import type { Edit, Preview, Texts } from "../api.js";

declare global {
  interface Routes {
    preview: [{ texts: Texts; panel: string; known?: string[] }, Preview];
    switch: [{ texts: Texts; name: string; on: boolean }, Edit[]];
  }
}
