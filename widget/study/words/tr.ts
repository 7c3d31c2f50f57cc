import type { Words } from "./en.js";

export const tr: Words = {
  study: "Araştırma",
  instructions: "En çok ilginizi çeken en üstte olacak şekilde sıralayın. Sürükleyin veya okları kullanın.",
  noProfile:
    "Bu tarayıcıda bu siteye ait okuma geçmişi yok. Siteyi başka bir tarayıcıda okuyorsanız bağlantıyı orada açın.",
  up: "Yukarı taşı",
  down: "Aşağı taşı",
  agree:
    "Sıralamamın saklanmasını ve bu sitede okuduklarımla karşılaştırılmasını kabul ediyorum. Bir çerez beni ve burada okuduklarımı hatırlayacak.",
  send: "Sıralamamı gönder",
  saved: "Teşekkürler. Sıralamanız kaydedildi.",
  closed: "Bu araştırma kapandı veya bağlantı eksik.",
  off: "Burada hakkınızda hiçbir şey saklanamadığı için katılamazsınız.",
  failed: "İşlem başarısız oldu. Lütfen yeniden deneyin.",
  close: "Kapat",
};
