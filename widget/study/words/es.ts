import type { Words } from "./en.js";

export const es: Words = {
  study: "Estudio",
  instructions: "Ordena estos elementos, con el que más te interesa arriba. Arrástralos o usa las flechas.",
  noProfile: "Este navegador no tiene historial de lectura en este sitio. Si lo lees en otro, abre el enlace allí.",
  up: "Subir",
  down: "Bajar",
  agree:
    "Acepto que mi orden se guarde y se compare con lo que leo en este sitio. Una cookie me recordará a mí y lo que leo aquí.",
  send: "Enviar mi orden",
  saved: "Gracias. Tu orden se ha guardado.",
  closed: "Este estudio está cerrado o el enlace está incompleto.",
  off: "No puedes participar porque aquí no se puede guardar nada sobre ti.",
  failed: "No ha funcionado. Inténtalo de nuevo.",
  close: "Cerrar",
};
