"""Words that stand on score sheets and are not people: English first, then other European languages."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+|\d+|#")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Its words in lower case and without accents: `Durée_Min` and `DureeMin` are `duree min`."""
    letters = unicodedata.normalize("NFKD", _HUMP.sub(" ", text)).casefold()
    return " ".join(_WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter))))


def _words(with_commas: str) -> frozenset[str]:
    return frozenset(map(plain, with_commas.split(",")))


# Whole headings.

WINNER = _words("""winner, winners, winner s, won, won by, who won, winner name, winning player, game winner,
    sieger, siegerin, gewinner, gewonnen, gagnant, vainqueur, ganador, vincitore, vencedor, winnaar, vinder, vinner,
    vinnare, voittaja, vítěz, víťaz, zwycięzca, győztes, победитель""")
BEGAN = _words("""began, who began, begins, first, first player, went first, who went first, starter, started,
    who started, starting player, started by, startspieler, begonnen, začínal""")
PLAYERS = _words("players, played, who played, participants, mitspieler, joueurs, jugadores, giocatori, spelers, hráči")
PLAYER = _words("""player, name, player name, player id, person, who, participant, team, spieler, joueur, nom, jugador,
    nombre, giocatore, jogador, nome, speler, naam, spiller, spelare, navn, namn, pelaaja, nimi, hráč, jméno, gracz,
    imię, játékos, név, игрок, имя""")
WON_MARK = WINNER | _words("win, wins, is winner, is win, has won, victory, result, outcome, w l, sieg, ergebnis")
PLACE = _words("""place, placing, placement, rank, ranking, finish, finished, final place, final rank, finish position,
    finishing position, platz, rang, classement, puesto, plaats, plads, placering, pořadí, miejsce, место""")
OTHERS_AT_THE_TABLE = _words("loser, losers, lost, opponent, opponents, against, second, runner up, third, verlierer")
COUNT_OF_WINS = _words("count, wins, times, games, games won, total wins, number of wins, frequency, anzahl, siege")
SUMMARY = _words("""total, totals, sum, subtotal, grand total, total points, total score, total wins, average, avg,
    mean, median, highest, lowest, maximum, minimum, games played, wins, games won, summe, gesamt, insgesamt,
    zwischensumme, durchschnitt, somme, moyenne, totale, totaal, totalt, summa, i alt, yhteensä, celkem, součet, razem,
    összesen, итого, всего""")

# Words in headings.

GAME = _words("""game, match, spiel, partie, jeu, partida, juego, partita, jogo, spel, potje, spil, spill, peli, hra,
    gra, partia, játék, oyun, игра, партия""")
HAND = _words("""hand, round, deal, rd, rnd, leg, runde, manche, donne, ronda, rodada, ronde, runda, omgang, kierros,
    kolo, rozdanie, kör, раунд""")
OCCASION = _words("""date, day, week, month, year, evening, night, session, season, event, tournament, table, room,
    group, datum, tag, woche, monat, jahr, abend, tisch, jour, semaine, mois, année, soirée, fecha, semana, año, mesa,
    data, giorno, anno, tavolo, jaar, tafel, dato, år, bord, päivä, vuosi, pöytä, stůl, stół, dzień, év, asztal, tarih,
    дата, день, год, стол, 日付, 日期""")
SCORE = _words("""score, scores, points, point, pts, penalty, penalties, punkte, strafpunkte, puntos, punti, punteggio,
    pontos, punten, poäng, poeng, pisteet, body, skóre, punkty, wynik, pont, puan, очки, счёт""")
TOTAL = _words("""total, totals, sum, final, running, cumulative, overall, summe, gesamt, somme, suma, totale, totaal,
    totalt, summa, yhteensä, celkem, součet, razem, összesen, toplam, итого, всего, сумма, 合計""")
NUMBERING = _words("#, no, nr, num, number, id, index, nummer, numéro, número, číslo, номер")
_MEASURES = _words("""duration, length, time, timestamp, minutes, minute, mins, seconds, secs, hours, hrs, elapsed,
    start, end, games, hands, rounds, deals, turns, turn, moves, tricks, cards, left, decks, deck, seat, seats, dealer,
    position, pos, order, players, count, size, average, avg, mean, median, difference, diff, margin, spread, gap, lead,
    highest, lowest, high, low, best, worst, maximum, minimum, winning, pot, stake, stakes, bet, bid, ante, blind,
    kitty, money, cost, prize, bonus, target, limit, level, trump, trumps, check, checksum, rating, age, temperature,
    temp, weather, note, notes, comment, comments, remarks, location, venue, variant, version, seed, row, stage,
    dauer, spieldauer, spielzeit, zeit, uhrzeit, minuten, stunden, runden, züge, karten, einsatz, geber, differenz,
    notiz, bemerkung, kommentar, durée, temps, heure, manches, tours, mise, écart, remarque, duración, tiempo, minutos,
    hora, rondas, turnos, apuesta, notas, durata, tempo, minuti, turni, duração, duur, tijd, rondes, varighed,
    varighet, tid, minutter, minuter, längd, kesto, aika, minuutit, délka, trvání, čas, minuty, minut, poznámka, czas,
    idő, időtartam, perc, süre, dakika, время, минуты, длительность, 時間, 时间""")
_CALENDAR = _words("""monday, tuesday, wednesday, thursday, friday, saturday, sunday, tue, wed, thu, fri, sat, january,
    february, march, july, september, october, november, december, feb, apr, sep, oct, nov, dec""")
NO_PERSON = GAME | HAND | OCCASION | SCORE | TOTAL | NUMBERING | PLACE | WON_MARK | _MEASURES | _CALENDAR
JOINING = _words("of, the, in, per, to, s, played, taken, der, de, du")
PERSON_OR_NOT = _words("""min, dag, dia, den, rok, mano, ora, tur, mes, kitty, ante, aika, ronda, suma, thu, tue, cas,
    ido, ev, bank, unnamed, column, spalte""")
FAMILY = _words("me, mum, mom, mummy, dad, daddy, mama, papa, gran, granny, grandma, grandpa, nan, oma, opa")

# Whole cells.

DID_NOT_PLAY = _words("n a, na, dnp, absent, away, sat out, did not play")
DRAW = _words("""draw, drawn, tie, tied, shared, both, all, everyone, everybody, stalemate, blocked, nobody, no one,
    noone, no winner, none, unentschieden, remis, niemand, keiner, nul, match nul, égalité, personne, empate, nadie,
    pareggio, nessuno, gelijk, gelijkspel, uafgjort, uavgjort, oavgjort, ingen, tasapeli, remíza, nikdo, ничья""")
ABANDONED = _words("""abandoned, aborted, cancelled, canceled, unfinished, not finished, did not finish, dnf,
    incomplete, interrupted, stopped, void, misdeal, postponed, skipped, not played, no game, no result, gave up, quit,
    forfeit, walkover, no contest, restarted, abgebrochen, abbruch, ausgefallen, abandon, abandonné, annulé, abandonado,
    cancelado, annullata, afgebroken, afbrudt, avbruten, nedohráno""")
NOT_KNOWN = _words("""tbd, tba, tbc, t b d, unknown, not known, unsure, not sure, forgot, forgotten, don't know, idk,
    missing, pending, in progress, ongoing, null, blank, empty, undefined, not recorded, unbekannt, inconnu""")
DITTO = _words("ditto, same, same again, as above, idem, dito")
YES = _words("1, 1.0, yes, y, true, t, x, w, won, win, wins, winner, ja, j, wahr, oui, vrai, sí, sim, ano, tak, да")
NO = _words("0, 0.0, no, n, false, f, l, lost, loss, lose, loser, nein, falsch, non, faux, não, nee, nej, ne, nie, нет")
