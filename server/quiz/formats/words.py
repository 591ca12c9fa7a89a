"""Patterns for what people call a question's parts, on a typed line or at the head of a column."""

QUESTION = "(?:question|frage|pregunta|pergunta|questão|domanda|vraag|pytanie|вопрос|câu|soal)"

ANSWER = (
    "(?:answer(?:s|\\(s\\))?|ans|respuestas?|réponses?|antwort(?:en)?|respostas?|risposta|antwoord|odpowiedź"
    "|ответы?|відповідь|cevap|jawaban|đáp án|答案)"
)
_RIGHT = (
    "correct[aeo]?s?|right|bonnes?|richtige?|correta|corretta|esatta|juiste?|poprawna|правильны[йе]|верный"
    "|правильна|doğru|kunci|benar|đúng|正确|正確"
)
KEY = (
    f"(?:(?:(?:{_RIGHT}) ?)?{ANSWER}(?: ?(?:{_RIGHT}))?|(?:correct|right) ?(?:option|choice)s?"
    "|correct|lösung|gabarito|正解|정답)"
)

EXPLANATION = (
    "(?:(?:answer )?explanation|(?:general )?feedback|rationale|explication|explicación|explicação"
    "|spiegazione|erklärung|(?:kurz)?begründung|uitleg|(?:объ|по)яснение|giải thích|解析)"
)
