import type { Words } from "./en.js";

export const fr: Words = {
  study: "Étude",
  instructions:
    "Classez ces éléments en plaçant en haut celui qui vous intéresse le plus. Faites-les glisser ou utilisez les flèches.",
  noProfile:
    "Ce navigateur n’a aucun historique de lecture sur ce site. Si vous le lisez dans un autre, ouvrez-y le lien.",
  up: "Monter",
  down: "Descendre",
  agree:
    "J’accepte que mon classement soit conservé et comparé à mes lectures sur ce site. Un cookie se souviendra de moi et de ce que je lis ici.",
  send: "Envoyer mon classement",
  saved: "Merci. Votre classement est enregistré.",
  closed: "Cette étude est close, ou le lien est incomplet.",
  off: "Vous ne pouvez pas participer, car rien ne peut être conservé ici à votre sujet.",
  failed: "Cela n’a pas fonctionné. Veuillez réessayer.",
  close: "Fermer",
};
