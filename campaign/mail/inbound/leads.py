"""The words with which mail programs open a quote: attributions, dividers and header blocks.

Players write "On Monday" and "From: the mill" too, so no single sign is enough.
"""

import re
from dataclasses import dataclass

from campaign.mail.inbound.verbs import starts_with_verb

_LONGEST = 400  # characters of an attribution or a header

_WROTE = re.compile(
    r"\b(?:wrote|writes|écrit|schrieb|schreef|geschreven|escribió|escriure|scritto|escreveu|skrev|skrifaði|kirjoitti"
    r"|kirjutas|napisał\w*|pisze|napsal\w*|napísal\w*|napisa[ol]\w*|írta|scris|yazdı|rašė|rakstīja|έγραψε|написа\w*"
    r"|пишет|пише|quoting|zitat von|citando|citeren)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[\w=]@[\w-]+\.\w")
_TIME = re.compile(r"(?<![\d./])[0-2]?\d(?:[:.]| ?h ?)[0-5]\d(?!\d|[./]\d)")
_DATE = re.compile(r"\b20\d\d\b|\b\d\d?[./-]\d\d?[./-]\d\d\b")
_DASHES = ("--", "__", "——")
_DIVIDER = re.compile(
    r"(?:original|forwarded|reply|replied) (?:message|e?-?mail)|original(?:[- ]?nachricht)?"
    r"|(?:message|e?-?mail|courriel) (?:d['’]origine|original|initial|transféré)"
    r"|(?:ursprüngliche|weitergeleitete) nachricht|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    r"|(?:mensaje|mensagem|missatge|mesaj) (?:original|reenviado|encaminhada)|messaggio (?:originale|inoltrato)"
    r"|(?:ursprungligt |original)meddelande|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti"
    r"|oryginalna wiadomość|wiadomość oryginalna|původní (?:zpráva|e-mail)|pôvodná správa|eredeti üzenet"
    r"|(?:исходное|пересылаемое) сообщение|αρχικό μήνυμα|(?:özgün|orijinal) (?:ileti|mesaj)",
    re.IGNORECASE,
)
_ABOVE_HEADERS = re.compile(
    r"[-_—=]{2,}.*[-_—=]|message du \d.*|begin forwarded message ?:|début du message (?:réexpédié|transféré) ?:",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*{0,2}([^\W\d_][^:*]{0,24}?) ?\*{0,2} ?:")
_LABELS = {
    "from": "from,de,von,van,da,från,fra,frá,lähettäjä,od,feladó,de la,kimden,от,від,από,expéditeur,mittente,saatja",
    "sent": "sent,envoyé,envoyé le,gesendet,verzonden,verstuurd,enviado,enviado el,enviada,enviada em,enviat,inviato,"
    "skickat,sendt,lähetetty,wysłano,wysłane,odesláno,odoslané,elküldve,küldve,trimis,gönderildi,отправлено,"
    "надіслано,στάλθηκε,poslano,saadetud",
    "date": "date,datum,fecha,data,dato,päivämäärä,dátum,tarih,дата,ημερομηνία",
    "to": "to,à,a,pour,an,aan,para,per a,till,til,vastaanottaja,do,komu,címzett,către,kime,кому,προς,za,adressaat",
    "subject": "subject,objet,sujet,betreff,onderwerp,asunto,assunto,assumpte,oggetto,ämne,emne,aihe,temat,předmět,"
    "predmet,tárgy,subiect,konu,тема,θέμα,teema",
    "copy": "cc,copie à,kopie,kopia,kopi,dw,копия,reply-to,répondre à",
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels.split(",")}


@dataclass(frozen=True)
class Lead:
    length: int  # in lines
    is_sure: bool = True  # if not, it opens a quote only when marked lines follow


def lead_at(lines: list[str], at: int) -> Lead | None:
    line = lines[at]
    if not line or len(line) > _LONGEST:
        return None
    if line.startswith(_DASHES) and line.endswith(_DASHES):
        words = line.strip("-_— ")
        ends_on_wrote = _WROTE.fullmatch(words.rpartition(" ")[2]) and line.startswith("----")
        if _DIVIDER.fullmatch(words) or ends_on_wrote or (_WROTE.search(words) and _DATE.search(words)):
            return Lead(1)
    if _ABOVE_HEADERS.fullmatch(line):
        below = at + 1 + (lines[at + 1 : at + 2] == [""])
        if _is_header_block(lines, below):
            return Lead(below - at + 1)
    if ":" in line and _is_header_block(lines, at):
        return Lead(1)
    return _attribution(lines, at)


def is_arrowed_divider(line: str) -> bool:
    """GroupWise's, which looks like a quoted line but opens a quote without marks."""
    return line.startswith(">>> ") and line.endswith(" >>>") and bool(_TIME.search(line) and _DATE.search(line))


def _is_header_block(lines: list[str], at: int) -> bool:
    if at >= len(lines) or not (first := _FIELD.match(lines[at])):
        return False
    is_known = first[1].lower() in _FIELDS
    if not (is_known or _ADDRESS.search(lines[at][:_LONGEST])) or starts_with_verb(lines[at]):
        return False
    block = [line[:_LONGEST] for line in lines[at : at + 9]]
    # Long lists of recipients wrap, and some programs leave a line between headers.
    headers = [(found[1].lower(), line) for line in block if (found := _FIELD.match(line))]
    fields = {_FIELDS.get(label) for label, _line in headers} - {None}
    if len(fields) == 1:  # too few for a language that we know, too many for one that we do not
        return False
    has_moment = any(_TIME.search(line) and _DATE.search(line) for _label, line in headers)
    if not is_known:  # a language that we do not know
        return not fields and has_moment and len(block) > 3 and all(map(_FIELD.match, block[:4]))
    if next((_FIELDS.get(label) for label, _line in headers[1:]), None) is None:
        return False
    has_address = any(_ADDRESS.search(line) for label, line in headers if label in _FIELDS)
    is_followed = any(_FIELD.match(line) for line in block[1:3])
    # A player may head a dispatch with From, To, Date and Subject. Only a program adds one of these.
    signs = has_address + has_moment + ("sent" in fields)
    return is_followed and "from" in fields and signs > 0 and len(fields) + signs >= 4


def _attribution(lines: list[str], at: int) -> Lead | None:
    text, length = lines[at], 1
    if not text.endswith(":"):
        if len(text) < 35 or not _DATE.search(text):
            return None
        # It may have been wrapped, even inside the address. A second date starts another line.
        for line in lines[at + 1 : at + 3]:
            closes_address = text.count("<") > text.count(">")
            if not line or (line[0] == ">" and not closes_address):
                return None
            if len(line) > _LONGEST or _DATE.search(line) or starts_with_verb(line):
                return None
            text, length = f"{text} {line}", length + 1
            if text.endswith(":"):
                break
        else:
            return None
    wrote, address, date, time = (bool(sign.search(text)) for sign in (_WROTE, _ADDRESS, _DATE, _TIME))
    if not (wrote or address or (date and time)) or starts_with_verb(text):
        return None
    return Lead(length, is_sure=wrote + address + date + time >= 3)
