export const en = {
  study: "Study",
  instructions: "Put these in order, with the one that interests you most at the top. Drag them, or use the arrows.",
  noProfile:
    "This browser has no reading history on this site. If you read the site in another one, open the link there.",
  up: "Move up",
  down: "Move down",
  agree:
    "I agree that my order is stored and compared with what I read on this site. A cookie will remember me and what I read here.",
  send: "Send my order",
  saved: "Thank you. Your order is saved.",
  closed: "This study is closed, or the link is incomplete.",
  off: "You cannot take part, because nothing about you may be stored here.",
  failed: "That did not work. Please try again.",
  close: "Close",
};

export type Words = typeof en;
