// Questions that wait for one worker, which is started when it is needed.

import { StbError } from "../base/checks.js";

/**
 * @typedef {{ saves: string[], method: "hint" | "choose" | "review" | "rate", args: unknown[] }} Question
 * @typedef {object} Job
 * @property {Question} question
 * @property {(() => Worker) | undefined} startWorker Set if the usual worker can't answer it.
 * @property {(answer: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

export class Queue {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job[]} The worker is busy with the first. */
  #jobs = [];
  #startWorker;

  /** @param {() => Worker} startWorker */
  constructor(startWorker) {
    this.#startWorker = startWorker;
  }

  /** @type {(question: Question, startWorker: Job["startWorker"], signal?: AbortSignal) => Promise<any>} */
  ask(question, startWorker, signal) {
    let cancel = () => {};
    return new Promise((resolve, reject) => {
      const job = { question, startWorker, resolve, reject };
      cancel = () => this.#cancel(job, signal?.reason);
      signal?.addEventListener("abort", cancel);
      if (this.#jobs.push(job) === 1) this.#sendFirst();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  close() {
    this.#stopWorker();
    const reason = new DOMException("the thinker was closed", "AbortError");
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }

  #sendFirst() {
    const [job] = this.#jobs;
    if (!job) return;
    if (job.startWorker && job.startWorker !== this.#startWorker) {
      this.#stopWorker();
      this.#startWorker = job.startWorker;
    }
    try {
      (this.#worker ??= this.#newWorker()).postMessage(job.question);
    } catch (error) {
      this.#cancel(job, new StbError(`the worker can't start: ${error}`));
    }
  }

  #newWorker() {
    const worker = this.#startWorker();
    worker.onmessage = ({ data: { refusal, error, ...answer } }) => {
      const job = this.#jobs.shift();
      if (refusal) job?.reject(Object.assign(new StbError(refusal.message), refusal));
      else if (error) job?.reject(error);
      else job?.resolve(answer);
      this.#sendFirst();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const why = event.message ?? "its script didn't load";
      this.#stopWorker();
      this.#cancel(this.#jobs[0], new StbError(`the worker failed: ${why}`));
    };
    return worker;
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #cancel(job, reason) {
    const place = this.#jobs.indexOf(job);
    if (place < 0) return;
    this.#jobs.splice(place, 1);
    job.reject(reason);
    if (place) return;
    // A busy worker hears no message, so the only way to stop its work is to end it.
    this.#stopWorker();
    this.#sendFirst();
  }

  #stopWorker() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
