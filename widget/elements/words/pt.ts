import type { Words } from "./en.js";

export const pt: Words = {
  pagesRead: "Páginas lidas",
  yourRatings: "Suas avaliações",
  nothingStored: "Nada está guardado sobre você.",
  download: "Baixar",
  erase: "Apagar",
  stop: "Apagar e parar de personalizar",
  failed: "Não funcionou. Tente novamente.",
  question: "O que você acha?",
  steps: ["Péssimo", "Ruim", "Neutro", "Bom", "Excelente"],
  ratingTerms:
    "Se você avaliar, um cookie vai lembrar suas avaliações e o que você lê aqui, para personalizar este site.",
  saved: "Guardado. Você pode mudar quando quiser.",
  rateFirst: "Avalie para continuar.",
  ratingsOff: "As avaliações estão desativadas, pois nada sobre você pode ser guardado aqui.",
  backDislike: "Voltar: não gosto disto",
  backPrevious: "Voltar: gostei da página anterior",
  backLike: "Voltar, mas gosto disto",
  back: "Apenas voltar",
  corridors: "Continuar com",
  everything: "Tudo",
  showMore: "Mostrar mais",
  emptyCorridor: "Ainda não há nada aqui.",
  suggested: "Sugerido para você",
};
