import type { Words } from "./en.js";

export const zh: Words = {
  study: "调研",
  instructions: "请排序，把最感兴趣的放在最上面。可以拖动，也可以使用箭头。",
  noProfile: "此浏览器没有本站的阅读记录。如果你用其他浏览器阅读本站，请在那里打开链接。",
  up: "上移",
  down: "下移",
  agree: "我同意保存我的排序，并将其与我在本站阅读的内容进行比较。Cookie 会记住我以及我在这里阅读的内容。",
  send: "提交排序",
  saved: "谢谢，你的排序已保存。",
  closed: "此调研已结束，或链接不完整。",
  off: "由于这里不能保存关于你的任何信息，你无法参加。",
  failed: "操作未成功，请重试。",
  close: "关闭",
};
