import type { Words } from "./en.js";

export const tr: Words = {
  pagesRead: "Okuduğunuz sayfalar",
  yourRatings: "Puanlarınız",
  nothingStored: "Hakkınızda hiçbir şey saklanmıyor.",
  download: "İndir",
  erase: "Sil",
  stop: "Sil ve kişiselleştirmeyi durdur",
  failed: "İşlem başarısız oldu. Lütfen yeniden deneyin.",
  question: "Bunu nasıl buldunuz?",
  steps: ["Berbat", "Kötü", "Orta", "İyi", "Harika"],
  ratingTerms:
    "Puan verirseniz, siteyi kişiselleştirmek için bir çerez puanlarınızı ve burada okuduklarınızı hatırlar.",
  saved: "Kaydedildi. İstediğiniz zaman değiştirebilirsiniz.",
  rateFirst: "Devam etmek için puan verin.",
  ratingsOff: "Burada hakkınızda bilgi saklanamadığı için puanlama kapalı.",
  backDislike: "Geri: bunu beğenmedim",
  backPrevious: "Geri: önceki sayfayı beğendim",
  backLike: "Geri, ama bunu beğendim",
  back: "Yalnızca geri",
  corridors: "Şununla devam et",
  everything: "Tümü",
  showMore: "Daha fazla göster",
  emptyCorridor: "Burada henüz bir şey yok.",
  suggested: "Sizin için önerilen",
};
