import type { BoxLabels } from "../protocol.js";
import { primaryLanguage } from "./language.js";

type Wording = [heading: string, personalize: string, terms: string, history: string];

const ENGLISH: Wording = ["Recommended", "Personalize", "A cookie will remember what you read here.", "Your history"];

const WORDINGS = new Map<string, Wording>([
  ["ar", ["مقترحات للقراءة", "تخصيص", "سيحفظ ملف تعريف ارتباط ما تقرؤه هنا.", "سجلّك"]],
  ["de", ["Empfehlungen", "Personalisieren", "Ein Cookie merkt sich, was Sie hier lesen.", "Ihr Verlauf"]],
  ["es", ["Recomendaciones", "Personalizar", "Una cookie recordará lo que lees aquí.", "Tu historial"]],
  ["fr", ["À lire aussi", "Personnaliser", "Un cookie retiendra ce que vous lisez ici.", "Votre historique"]],
  ["hi", ["सुझाए गए लेख", "अपने अनुसार बनाएँ", "आप यहाँ जो पढ़ेंगे, उसे एक कुकी याद रखेगी।", "आपका इतिहास"]],
  ["it", ["Consigliati", "Personalizza", "Un cookie ricorderà ciò che leggi qui.", "La tua cronologia"]],
  ["ja", ["おすすめ", "パーソナライズ", "このサイトで読んだページをCookieで記憶します。", "閲覧履歴"]],
  ["ko", ["추천 글", "맞춤 설정", "여기서 읽은 글을 쿠키로 기억합니다.", "내 기록"]],
  ["nl", ["Aanbevolen", "Personaliseren", "Een cookie onthoudt wat je hier leest.", "Je geschiedenis"]],
  ["pl", ["Polecane", "Personalizuj", "Plik cookie zapamięta, co tu czytasz.", "Twoja historia"]],
  ["pt", ["Recomendados", "Personalizar", "Um cookie vai lembrar o que você lê aqui.", "Seu histórico"]],
  ["ru", ["Рекомендуем", "Настроить под себя", "Файл cookie запомнит, что вы здесь читаете.", "Ваша история"]],
  ["tr", ["Önerilenler", "Kişiselleştir", "Burada okuduklarınızı bir çerez hatırlar.", "Geçmişiniz"]],
  ["zh", ["推荐阅读", "个性化", "将使用 Cookie 记住您在本站读过的内容。", "您的记录"]],
]);

/** The box's own words for a language tag such as `pt-BR`; English where there are none. */
export function boxLabels(language: string): BoxLabels {
  const [heading, personalize, terms, history] = WORDINGS.get(primaryLanguage(language)) ?? ENGLISH;
  return { heading, personalize, terms, history };
}
