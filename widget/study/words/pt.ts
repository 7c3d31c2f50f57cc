import type { Words } from "./en.js";

export const pt: Words = {
  study: "Estudo",
  instructions: "Ordene estes itens, com o que mais lhe interessa no topo. Arraste-os ou use as setas.",
  noProfile: "Este navegador não tem histórico de leitura neste site. Se costuma lê-lo em outro, abra o link nele.",
  up: "Mover para cima",
  down: "Mover para baixo",
  agree:
    "Concordo que a minha ordem seja guardada e comparada com o que leio neste site. Um cookie vai lembrar-se de mim e do que leio aqui.",
  send: "Enviar a minha ordem",
  saved: "Obrigado. A sua ordem foi guardada.",
  closed: "Este estudo está encerrado ou o link está incompleto.",
  off: "Não é possível participar, porque nada sobre você pode ser guardado aqui.",
  failed: "Não funcionou. Tente novamente.",
  close: "Fechar",
};
