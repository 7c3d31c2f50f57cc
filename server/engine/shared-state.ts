import { type Content, NO_CONTENT } from "../core/content.js";
import type { ContentVersion } from "../store/contents.js";
import type { Settings } from "../store/settings.js";
import { coalesce } from "./coalesce.js";
import type { LiveModel } from "./model/live-model.js";
import { contentOf } from "./stored-content.js";
import type { RemoteStore } from "./threads/remote-store.js";

/** The settings and the editors' content, as every instance holds them in memory. */
export interface SharedState {
  readonly settings: Settings;
  readonly content: Content;
  readonly contentVersion: ContentVersion | undefined;
  /** Resolves once all that was stored before the call holds for requests, the live model included. */
  sync(): Promise<void>;
}

export async function openSharedState(store: RemoteStore, live: LiveModel): Promise<SharedState> {
  const seen = { settings: -1, content: -1 };
  const state = {
    settings: {} as Settings,
    content: NO_CONTENT,
    contentVersion: undefined as ContentVersion | undefined,
    sync: coalesce(async () => {
      await live.sync();
      const { settings, content } = live.marks;
      if (settings !== seen.settings) state.settings = await store.settings.read();
      if (content !== seen.content) await loadContent();
      Object.assign(seen, { settings, content });
    }),
  };

  async function loadContent(): Promise<void> {
    const version = await store.contents.latest();
    if (!version) return;
    state.content = (await contentOf(version)) ?? state.content;
    state.contentVersion = version;
  }

  await state.sync();
  return state;
}
