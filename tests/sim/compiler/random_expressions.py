"""The rules for random expressions, by kind. `random_writer` explains the notation.

The first line of a kind is for the leaves, so it may ask only for simpler kinds.
"""

# A `table` is a constant list or an alias of one, which no rule changes. A `num` is an int, a float or a bool.
# Words are joined only from constants, or for a test, so that there are few possible words.
# NumPy's items are converted, since their own rules for overflow and for division by zero would spread.
EXPRESSIONS = {
    "int": """
        `0;1;2;3;4;5;7;10;12;-1;-2;-6;31;100`
        <int> `+;-` <int> ; `-;+;~`<int> ; <int> `+;-;*` <bool> ; <bool> + <bool>
        <int> `+;-` <int> ; <int> * <int> % `97;-13;1009` ; <int> % 9 * `2;3;-4`
        <int> `//;%` (<int> or 3) ; <int> `//;%` `2;3;-4;7` ; ?<int> `//;%` <int>
        <int> `&;|;^` <int> ; <int> % 64 << <int> % 5 ; <int> >> <int> % 4 ; (<int> % 7 - 3) ** (<int> % 4)
        abs(<int>) ; int(<num>) ; round(<num>) ; round(<int>, `-1;0;1`) ; divmod(<int>, <int> or 2)[`0;1`]
        tick(log, <int>) ; tick(log, <int>) `+;-;^` tick(log, <int>)
        len(<`list[T];tuple[T];set[H];frozen[H];dict[H,T];word`>) ; len(<word> + <letter>)
        sum(<`iter;iter;set;frozen`[int]>) ; sum(<iter[bool]>, <int>) ; sum(<dict[H,int]>.values())
        <`list;tuple`[T]>.count(<T>) ; <var list[T]>.index(<var T>) if <var T> in <var list[T]> else -1
        math.`floor;ceil`(<num>) ; math.gcd(<int>, <int>) ; math.isqrt(abs(<int>)) ; ?math.isqrt(<int>)
        math.comb(<int> % 9, <int> % 5) ; math.factorial(<int> % 6) ; math.prod(<few[int]>) % 101
        <word>.`find;count`(<letter>) ; (<word> + "a").index("a") ; int(<digits>) ; ord((<word> or "z")[`0;-1`])
        <var table>[<int> % len(<var table>)] ; LONG[<int> % 500] ; GRID[<int> % 3][<int> % 4] ; ?SHORT[<int>]
        SQUARES.get(<int>, -1) ; SQUARES[<int> % 60] ; STEPS[<int> % 3, <int> % 3] ; PRICES.get(<word>, 0)
        int(WHOLES[<int> % 6] `+;-` <int>) ; int(BYTES[<int> % 5] + `3;WHOLES[1]`) ; int(BYTES[<int> % -5]) * 40
        int(BOARD[<int> % 2`, ;][`<int> % 3] * 2) ; int(FLAGS[<int> % 4] + <int>)
        WORTH[<enum>] ; <enum> `+;-` <int> ; int(<enum>) ; <enum>.value ; SHORT[<enum>]
        <counter[K]>[<K>] ; sum(<counter[K]>.values()) ; !<var tally[H]>[<H>] ; <opt[int]> or <int>
        depth_sum(log, <int> % 5, <int>) ; total_of(<int>, *<few[int]>) ; total_of(<int>, <int>, scale=<int> % 3)
    """,
    "bool": """
        `True;False`
        <int> `<;<=;>;>=;==;!=` <int> ; <num> `<;<=;>;>=;==;!=` <num> ; <int> % `2;3` == `0;1`
        <int> `<;<=;!=` <int> `<;<=;==;>` <int> ; <O> `<;<=;>;>=` <O> ; <V> `==;!=` <V>
        not <V> ; bool(<V>) ; <bool> `and;or` <bool> ; <bool> `&;|;^` <bool>
        <T> `in;not in` <`list;tuple`[T]> ; <H> `in;not in` <`set[H];frozen[H];dict[H,T]`> ; <int> in <iter[int]>
        `any;all`(<bool @x:T> for @x in <iter[T]>) ; `any;all`(<`iter;set`[int]>) ; <int> in `SHORT;SQUARES;(1, 2, 5)`
        <set[H]> `<=;<;>=;==` <`set;frozen`[H]> ; <set[H]>.`issubset;issuperset;isdisjoint`(<`set;list`[H]>)
        <list[K]> `<;<=;==` <list[K]> ; <tuple[K]> `>;>=;!=` <tuple[K]> ; <list[int]> `==;!=` <tuple[int]>
        <word>.`startswith;endswith`(<letter>) ; <word>.isdigit() ; <letter> in <word> ; <word> + "s" < <word>
        <var opt[T]> `is;is not` None ; isinstance(<num>, `int;float;bool;(bool, float)`) ; <float> < math.inf
        isinstance(<V>, `list;tuple;str;dict;set`) ; bool(FLAGS[<int> % 4]) ; <enum> `==;<` <enum>
    """,
    "float": """
        `0.0;0.5;1.5;-2.25;0.1;3.0;2.5;7.75`
        <float> `+;-` <num> ; <num> % 8 * <float> % 50 ; -<float> ; abs(<float>) ; float(<num>)
        <int> / (<int> or 4) ; <num> / (abs(<num>) + 0.5) ; <float> `//;%` `2;0.75;-1.5` ; ?<num> / <int>
        (<int> or 2) ** `-1;-2` ; (<float> % 4) ** `2;0.5` ; round(<float>, `0;1;2`) ; divmod(<float>, 1.5)[`0;1`]
        math.sqrt(abs(<num>)) ; math.log(abs(<num>) + 1) ; math.exp(<num> % 3) ; ?math.`sqrt;log`(<num>)
        sum(<iter[float]>, 0.0) ; min(<float>, math.inf) ; max(-math.inf, <float>)
        float(WEIGHTS[<int> % 4] `+;*` <int>) ; float(SHARES[<int> % 2, <int> % 2] - <float>)
    """,
    "num": """
        <`int;float;bool`>
        <`int;float`> if <bool> else <`float;bool`> ; <`int;bool`> `and;or` <`float;int`> ; `min;max`(<int>, <float>)
        <num> `+;-` <num> ; <num> `//;%` `2;-3` ; `-;abs`(<num>) ; 2 ** (<int> % 5 - 2) ; sum(<iter[num]>)
    """,
    "word": """
        `"ace";"Queen";"";"red fox";" pad ";"3";"12";"a,b";"banana"`
        <word>.`upper;lower;strip`() ; <word>.replace("a", `"o";""`) ; <word>[`1:;:2;::-1;1:3;-2:;::2`]
        (<word> or "z")[`0;-1`] ; NAMES[<int> % 4] ; LETTERS[<int> % 6] ; NAMES[<int> % 4] + <letter> ; LABELS[<enum>]
    """,
    "letter": '`"a";"an";"e";"Q";" "`',
    "digits": '`"3";"-12"` ; "7" if <bool> else "40"',
    "enum": "Colour.`RED;GREEN;BLUE`\n Colour(<int> % 3)",
    "table": "`SHORT;LONG;GRID[1]`\n GRID[<int> % 3]",
    "opt[T]": """
        <T> if <bool> else None ; None if <bool> else <T>
        <dict[H,T]>.get(<H>) ; next(iter(<iter[T]>), None) ; max(<iter[T]>, key=lambda @x: <int @x:T>, default=None)
    """,
    "pair[T,U]": "<T>, <U>\n <pair[U,T]>[::-1] ; <T>, <U>",
    "pair[int,int]": "<int>, <int>\n divmod(<int>, <int> or 5)",
    "few[T]": "<`list;list;tuple`[T]>[:`3;4`]",
    "iter[T]": """
        <`list;list;tuple`[T]>
        <`list;tuple`[T]> ; reversed(<`list;tuple`[T]>) ; iter(<list[T]>) ; ^chain(<iter[T]>, <iter[T]>)
        <T @x:U> for @x in <iter[U]>`; if <bool @x:U>` ; ^chain.from_iterable(<few[list[T]]>)
        map(lambda @x: <T @x:U>, <iter[U]>) ; filter(lambda @x: <bool @x:T>, <iter[T]>) ; filter(None, <iter[T]>)
    """,
    "iter[int]": """
        range(`2;3;4`)
        range(<int> % 6) ; range(<int> % 3, <int> % 8`;, 2`) ; range(<int> % 6, -1, `-1;-2`) ; countdown(log, <int> % 5)
        accumulate(<iter[int]>`;, max`) ; map(abs, <iter[int]>) ; map(len, <iter[word]>) ; `SHORT;GRID[2]`
    """,
    "iter[pair[T,U]]": """
        zip(<iter[T]>, <iter[U]>)
        product(<few[T]>, <few[U]>) ; ?zip(<few[T]>, <few[U]>, strict=True)
    """,
    "iter[pair[int,T]]": """
        enumerate(<iter[T]>`;, 1;, start=<int>`)
        zip(range(len(<var tuple[T]>)), <var tuple[T]>, strict=True) ; enumerate(<iter[T]>, start=<int>)
    """,
    "iter[pair[T,T]]": """
        pairwise(<iter[T]>)
        `combinations;permutations`(<few[T]>, 2) ; product(<few[T]>[:2], repeat=2)
    """,
    "iter[tuple[T]]": "combinations(<few[T]>, <int> % 4)\n permutations(<few[T]>[:3])",
    "list[T]": """
        [<T>, <T>`;, <T>;, <T>, <T>`]
        list(<iter[T]>) ; <list[T]>.copy() ; [<T>] * (<int> % 4) ; ^[*<iter[T]>, <T>] ; list(<dict[H,T]>.values())
        <list[T]>[<slice>] ; ^<list[T]> + <list[T]> ; (<list[T]> + <list[T]>)[:6] ; <list[T]>[:3] * 2
        [<T @x:U> for @x in <iter[U]>`; if <bool @x:U>`] ; [@x for @x in <iter[T]> if <bool @x:T> if <bool @x:T>]
        [<T @x:U @y:int> for @x in <few[U]> for @y in range(<int @x:U> % 3)`; if <bool @x:U @y:int>`]
        [<T @x:H @y:U> for @x, @y in `<iter[pair[H,U]]>;<dict[H,U]>.items()`]
        sorted(<iter[T]>, key=lambda @x: <`int;O` @x:T>`;, reverse=True;, reverse=<bool>`)
    """,
    "list[K]": """
        [<K>, <K>, <K>]
        sorted(<`iter[K];set[K];frozen[K];dict[K,T]`>`;, reverse=True`)
        list(<dict[K,T]>`;.keys()`) ; `list;sorted`(<counter[K]>.elements())
    """,
    "list[int]": "list(SHORT)\n <table>[<int> % 4 :][:5] ; LONG[<int> % 490 :: 120] ; grown(<list[int]>, <int>)",
    "list[word]": 'list(NAMES)\n <word>.split(`;",";"a"`) ; list(<word>) ; sorted(PRICES)',
    "list[pair[K,int]]": "[(<K>, <int>)]\n <counter[K]>.most_common(`;1;2`) ; `list;sorted`(<dict[K,int]>.items())",
    "tuple[T]": """
        <T>, <T>, <T> ; tuple([<T>, <T>])
        tuple(<iter[T]>) ; <tuple[T]>[<slice>] ; ^<tuple[T]> + <tuple[T]> ; (<T>,) * (<int> % 3) ; *<few[T]>, <T>
    """,
    "set[H]": """
        {<H>, <H>`;, <H>`}
        set(<`iter[H];frozen[H];dict[H,T]`>) ; {<H @x:T> for @x in <iter[T]>`; if <bool @x:T>`} ; <set[H]>.copy()
        <set[H]> `|;&;-;^` <`set;frozen`[H]> ; <set[H]>.`union;intersection;difference;symmetric_difference`(<list[H]>)
    """,
    "frozen[H]": "frozenset(<list[H]>)\n frozenset(<`iter;set`[H]>) ; <frozen[H]> `|;&;-;^` <`set;frozen`[H]>",
    "dict[H,T]": """
        {<H>: <T>, <H>: <T>`;, <H>: <T>`}
        {<H @x:U>: <T @x:U> for @x in <iter[U]>`; if <bool @x:U>`} ; dict(<iter[pair[H,T]]>) ; dict(<dict[H,T]>)
        <dict[H,T]>.copy() ; <dict[H,T]> | <dict[H,T]> ; {**<dict[H,T]>, <H>: <T>} ; dict.fromkeys(<iter[H]>, <T>)
    """,
    "counter[K]": """
        Counter(<list[K]>)
        Counter(<iter[K]>) ; ^<counter[K]> + <counter[K]> ; <counter[K]> - <counter[K]>
    """,
    "tally[H]": "defaultdict(int)",
    "groups[H]": "defaultdict(list)",
    # These suit many kinds. A `-` stands for no leaves, as each kind has its own.
    "V": "-\n <V> if <bool> else <V> ; <V> `and;or` <V> ; mark(log, `1;2;3;4;5;6;7;8;9`, <V>)",
    "I": """
        -
        <var list[I]>[<int> % len(<var list[I]>)] if <var list[I]> else <I> ; (<list[I]> or [<I>])[`0;-1`]
        <dict[H,I]>.get(<H>, <I>) ; <var dict[H,I]>[<var H>] if <var H> in <var dict[H,I]> else <I> ; <pair[I,T]>[0]
        `min;max`(<iter[I]>, key=lambda @x: <O @x:I>, default=<I>) ; next(iter(<iter[I]>), <I>) ; <pair[T,I]>[`1;-1`]
        !<var list[I]>.pop(`;0`) if <var list[I]> else <I> ; !<var dict[H,I]>.`pop;setdefault`(<H>, <I>)
        <I> if <var opt[I]> is None else <var opt[I]> ; (lambda @x: <I @x:T>)(<T>) ; ?<`list;tuple`[I]>[<int>]
    """,
    "O": "-\n `min;max`(<O>, <O>`;, <O>`) ; `min;max`(<iter[O]>, default=<O>)",
    "K": "-\n `min;max`(<`set;frozen`[K]>, default=<K>) ; max(<K>, <K>, key=lambda @x: <int @x:K>)",
}

SLICES = ("1:", ":-1", "::2", "::-1", "1::2", "<int>:", ":<int>", "<int> % 3 : <int>", "<int> : <int> : -2")

# Each zone is only read here, and a card that may be false is never handed on as a card.
CARD_EXPRESSIONS = {
    "int": """
        `seat;self.count;self.turns;self.players;len(self.stock);QUEEN`
        <card>.rank ; len(<`cards;zone`>) ; self.score[<int> % 2] % 50 ; ^self.roll(6) ; self.left_of(seat)
        POINTS.get(<card>`;.name`, 0) ; POINTS[<var card>] if <var card> in POINTS else 0 ; BY_SUIT[<card>.suit]
    """,
    "bool": """
        bool(self.pile)
        <card> `==;!=` <`card;name`> ; <card> `in;not in` `("QS", "JD");{"QS"};["2C", "AH"];HONOURS`
        <`card;name`> in <`cards;zone;list[card]`> ; <card>.suit == <suit> ; bool(<cards>) ; bool(self.no_card)
    """,
    "word": "<suit>\n <card>.`suit;name`",
    "name": '`"QS";"JD";"2C";"AH"`',
    "suit": '`"hearts";"spades";"clubs"`\n <card>.suit',
    "zone": "`self.stock;self.pile;self.hand[seat];self.hand[1 - seat]`\n self.hand[<int> % 2]",
    "card": """
        `self.stock.top;self.stock.bottom;self.hand[seat].highest;self.hand[seat][0];self.stock[3]`
        self.stock[<int> % 9 - 4] ; self.deck[<int> % 52] ; self.pile.top if self.pile else <card>
        <var cards>.`highest;lowest` if <var cards> else <card> ; max(self.hand[seat], key=lambda @x: <int @x:card>)
    """,
    "cards": """
        self.`hand[seat];pile`.cards ; self.stock.of_rank(`7;QUEEN`) ; self.stock.of_suit("hearts").above(9)
        <cards>.of_suit(<suit>) ; <zone>.of_rank(<int> % 13 + 2) ; <cards>.`above;below`(<int> % 15)
        <cards> `&;|;-` <`cards;card;list[card];name`> ; <zone> & <`cards;list[card]`> ; <cards> - ("QS", "JD")
    """,
    "iter[card]": "<cards>\n self.`hand[seat];pile` ; reversed(<cards>) ; <cards>",
    "list[card]": "self.stock[-3:]\n <zone>[`:2;-3:;1:4;:6:2`] ; list(<cards>) ; <cards>[<slice>]"
    " ; sorted(<set[card]>, key=lambda @x: @x.name)",
    "iter[int]": "self.seats\n self.`around;others`(`seat;<int> % 2`)",
    "iter[word]": "self.suits\n self.suits",
}
