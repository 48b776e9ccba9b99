/** A refusal, in a sentence that can be shown. Its status is 0 if no answer came, 409 if the page is out of date, and 422 if a fault is in the way. */
export class HttpError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}
