/** What a room gives to the screen that draws its game. */
export interface Connection {
  /**
   * Does something to the game as it was last drawn, and says whether it was done. By then the new state has been drawn, or
   * the refusal is in `errors`. The second tap of a double tap is dropped.
   */
  act(action: Actions[keyof Actions]): Promise<boolean>;
  /** Asks about the game as this viewer knows it, and changes nothing. */
  query<Q extends keyof Queries>(name: Q, request: Queries[Q][0]): Promise<Queries[Q][1]>;
  /** On a shared screen, looks through one seat's eyes until that is done with. It gets a screen of its own, behind the cover. */
  peek(seat: number): unknown;
  /** The room fills these three, and the screen gives each a place. One small button, for saving, joining and a new game. */
  menu: HTMLElement;
  /** Refusals, and the loss of the connection. It is hidden while it is empty, and belongs where it is always in view. */
  errors: HTMLElement;
  /** The whole story, newest first, in a list that scrolls. */
  log: HTMLElement;
}

/**
 * Takes over an empty element, and gives the function that draws each state in it.
 * Another game gets a new screen, and so does another viewer when there are secrets.
 */
export type Screen = (element: HTMLElement, connection: Connection) => (game: GameView) => void;
