"""A whole game in German, worded from codes and facts alone.

Type the tiles to shut, `?` for a hint, or `z` to take a move back.
"""

import sys

import stb_core as stb

WORDS = {
    # Refusals
    "other": "Das geht nicht.",
    "name-missing": "Bitte gib einen Namen ein.",
    "name-too-long": "Ein Name darf höchstens {limit} Zeichen haben.",
    "name-not-plain": "Der Name enthält ein Steuerzeichen.",
    "totals-miscounted": "Gib {seats} Startwerte an, einen pro Person.",
    "total-past-ending": "Der Startwert {total} muss unter {limit} liegen.",
    "game-over": "Das Spiel ist vorbei.",
    "roll-stands": "Spiel zuerst den Wurf {roll}.",
    "roll-first": "Würfle zuerst.",
    "nothing-to-undo": "Es wurde noch nicht gewürfelt.",
    "total-entered": "Gib jeden Würfel einzeln an, nicht die Summe {given}.",
    "game-too-long": "Nach {limit} Würfen und Zügen ist Schluss.",
    "endless-doubles": "Diese Würfel zeigen fast nur Päsche: So endet der Durchgang nie.",
    "dice-not-allowed": "Erlaubte Zahl der Würfel: {allowed}.",
    "impossible-total": "Die Würfel können nicht {given} ergeben.",
    "impossible-faces": "Die Würfel können nicht {given} zeigen.",
    "faces-miscounted": "Gib {dice} Würfel an, oder nur einen.",
    "faces-needed": "Die Summe {total} reicht hier nicht: Gib jeden Würfel an.",
    "no-such-tile": "Die Klappe {given} gibt es nicht, nur {tiles}.",
    "no-rows": "Es gibt nur eine Reihe: Schreib {tile}.",
    "tile-twice": "Die {tile} kommt doppelt vor.",
    "tile-too-often": "Die {tile} gibt es nur {copies}-mal.",
    "which-row": "Meinst du {readings}?",
    "impossible-board": "Die {back} kann nicht zu sein, solange die {front} offen ist.",
    "already-shut": "Schon zu: {tiles}. Offen: {open}.",
    "empty-move": "Wähl mindestens eine Klappe.",
    "not-a-move": "Das passt nicht zu {roll}. Möglich: {moves}.",
    "move-covered": "Schließ die {front} vor der {back}.",
    "not-a-miss": "Zu {roll} gibt es einen Zug: {moves}.",
    "turn-over": "Zu {roll} passt nichts: Dein Durchgang ist vorbei.",
    "roll-again": "Zu {roll} passt nichts: Würfle noch einmal.",
    "must-reopen": "Du kannst nichts schließen. Öffne {moves}.",
    "wrong-reopening": "Mit {roll} kannst du nur {moves} öffnen.",
    "nothing-to-reopen": "Mit {roll} kannst du nichts öffnen.",
    "text-too-long": "Schreib höchstens {limit} Zeichen.",
    "too-many-tiles": "Nenn höchstens {limit} Klappen.",
    "no-tiles-typed": "Schreib die Klappen so: 1,2,4.",
    "unreadable-tiles": "„{given}“ verstehe ich nicht. Schreib die Klappen so: 1,2,4.",
    "unreadable-picture": "Zeig alle {size} Klappen, und jede geschlossene als -.",
    "backward-range": "Meinst du {high},{low} oder {low}-{high}?",
    "bracket-missing": "In „{given}“ fehlt eine Klammer.",
    "unclear-brackets": "Meinst du {readings}? Lass die Klammern weg.",
    "unclear-tiles": "Meinst du {readings}? Trenn die Klappen mit Kommas.",
    "unreadable-roll": "„{given}“ verstehe ich nicht. Schreib den Wurf so: 5+3.",
    "wrong-total": "Das ergibt {sum}, nicht {total}.",
    "unclear-roll": "Meinst du {readings}?",
    "study-won": "Die Aufgabe ist schon gelöst.",
    "study-lost": "Die Aufgabe ist verloren: Nimm einen Zug zurück.",
    "no-move-to-undo": "Du hast noch nicht gezogen.",
    "no-hint-needed": "Gelöst! Du brauchst keinen Tipp mehr.",
    "no-hints-left": "Deine Tipps sind aufgebraucht ({budget}).",
    "save-unreadable": "Der Spielstand ist nicht lesbar.",
    "save-of-other-kind": "Das ist nicht der passende Spielstand.",
    "save-too-new": "Für diesen Spielstand brauchst du eine neuere Version.",
    "save-damaged": "Der Spielstand ist beschädigt.",
    "save-altered": "Der Spielstand wurde verändert.",
    # Wrong picks
    "unlucky-roll": "Die {total} bringt Pech: Es gibt keinen Zug.",
    "too-many-picked": "Wähl höchstens {most} auf einmal.",
    "opening-tile": "Zum ersten Zug gehört die {tile}.",
    "tile-covered": "Die {front} verdeckt die {back}.",
    "no-result": "Aus {roll} lässt sich nichts errechnen.",
    "no-move": "Zu {roll} passt nichts.",
    "over-total": "Das ist mehr als {total}.",
    "dead-end": "So kommst du nicht auf {total}.",
    "wrong-result": "Das ergibt keine dieser Zahlen: {totals}.",
    "not-allowed": "Zu {roll} ist nur {moves} erlaubt.",
    "rest-not-open": "Dafür fehlt eine offene Klappe. Möglich: {moves}.",
    # Reasons
    "only-choice": "Es geht nur {best}.",
    "shuts-box": "Mit {best} ist die Box zu.",
    "close": "{best} und {other} sind etwa gleich gut.",
    "tie-break": "Beides ist gleich gut, aber {best} kostet im Schnitt weniger Punkte.",
    "no-chance": "Das Ziel ist außer Reichweite, aber {best} kostet im Schnitt weniger Punkte.",
    "not-best": "Vorgeschlagen war {best}, besser ist {other}.",
    "reaches-target": "Mit {best} bleiben höchstens {target_text} Punkte, mit {other} mehr.",
    "last-chance": "Mit {best} hast du noch eine Chance, mit {other} nicht.",
    "fewer-points": "Mit {best} bleiben {score_text} Punkte statt {other_score_text}.",
    "shut-next": "Mit {best} schließen {odds} Würfen die Box.",
    "target-next": "Mit {best} kommst du im nächsten Wurf eher auf höchstens {target_text}.",
    "play-safe": "Du brauchst höchstens {target_text} Punkte: Geh mit {best} auf Nummer sicher.",
    "covers-rolls": "Nur mit {best} hast du danach einen Zug für {rolls}.",
    "one-die": "Nach {best} darfst du einen Würfel nehmen, das ist sicherer.",
    "safer": "Mit {best} passen {odds} Würfen statt {other_odds}.",
    "target": "Mit {best} kommst du eher auf höchstens {target_text}.",
    "bold": "Setz mit {best} auf die ganze Box.",
    "hard-tile": "Schließ die {tile} jetzt, später wird es schwer.",
    "bigger-moves": "Mit {best} schließt du im Schnitt mehr.",
    "long-run": "Auf Dauer ist {best} besser als {other}.",
    "gave-up-move": "Statt aufzugeben, wärst du mit {best} auf {score_text} Punkte gekommen.",
    "gave-up-roll": "Du hast aufgegeben, dabei hätten {odds} Würfen gepasst.",
    "reopens-last": "Mit {best} ist drüben alles wieder offen, und du gewinnst.",
    "win-next": "Mit {best} gewinnen {odds} Würfen.",
    "sets-back": "Mit {best} sind drüben {total} Punkte offen statt {other_total}.",
    "gets-ahead": "Mit {best} bleiben dir {total} Punkte statt {other_total}.",
    "rare-chance": "Für die {tile} passen weniger Würfe als für {kept}: Nutz die Gelegenheit.",
    "nearer-win": "Mit {best} fehlen zum Sieg nur noch {total} Punkte statt {other_total}.",
    "outlasts": "Mit {best} überstehst du deinen nächsten Wurf eher als mit {other}.",
    "denies-move": "Nach {best} passen drüben nur {odds} Würfen.",
}


def german(said):
    """Word a refusal, a wrong pick or a reason."""
    facts = {name: fact_text(name, fact) for name, fact in said.facts.items()}
    return WORDS.get(said.code, WORDS["other"]).format_map(facts)


def fact_text(name, fact):
    if not isinstance(fact, list):
        return f"{fact}× Würfel" if name in ("best", "other") else str(fact)
    if name in ("odds", "other_odds"):
        return "{} von {}".format(*fact)
    if name in ("moves", "readings"):
        return " oder ".join(fact_text("roll", one) for one in fact) or "nichts"
    return ("+" if name in ("roll", "best", "other") else ", ").join(map(str, fact))


def answer(game, typed):
    if typed == "?":
        print(german(game.hint().reason))
    elif typed == "z":
        while game.undo().move is None:
            pass
    elif (pick := game.pick(stb.parse_tiles(typed, game.rules))).code:
        print(german(pick))
    else:
        game.shut(pick.move or stb.parse_tiles(typed, game.rules))


game = stb.Game(stb.Rules(), ["Du"], seed=int(sys.argv[1]) if sys.argv[1:] else None)
while not game.is_over:
    if game.current_roll is None:
        print("Gewürfelt:", fact_text("roll", list(game.roll())))
        continue
    try:
        answer(game, input(f"Offen: {game.board}. Dein Zug: ").strip())
    except stb.StbError as error:
        print(german(error))
    except EOFError:
        break
else:
    print(f"Ende! Punkte: {game.totals[0]}")
