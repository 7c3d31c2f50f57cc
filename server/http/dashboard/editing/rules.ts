import type { Rule, Selector } from "../../../core/content.js";
import { endOf } from "../../../recommend/rules/compiled-rule.js";

export function hasEnded({ until }: Rule): boolean {
  return until !== undefined && endOf(until) <= Date.now();
}

export function selectorsOf({ on = [], pin = [], exclude = [], boost = [] }: Rule): Selector[] {
  return [...on, ...pin, ...exclude, ...boost];
}
