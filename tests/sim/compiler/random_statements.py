"""The rules for random statements. `random_writer` explains the notation; a rule spells out its line breaks."""

ASSIGNMENTS = r"""
    <new V> = <V>
    <new V> = <V> ; <new V> = <var V> ; <new V> = <new V 2> = <V>
    <own V> = <V> ; <own opt[T]> = `None;<T>` ; <own num> = <`int;float;bool`> ; <own num> `+;-`= <num>
    <own int> `+;-;^;|;&`= <int> ; <own int> *= <int>\n<own int> %= 101 ; <own int> `//;%;>>`= <int> % 3 + 1
    <own float> `+;-`= <num> ; <own float> /= 2 ; <own int> %= 9\n<own int> `**;<<`= 2 ; ^<own tuple[T]> += (<T>,)
    <new T>, <new U 2> = <pair[T,U]> ; <own V>, <own V 2> = <own V 2>, <own V> ; <own int>, <new T> = <int>, <T>
    <new T>, *<new list[T]> = [<T>, *<few[T]>] ; *<new list[T]>, <new T> = <tuple[T]> or (<T>,)
    (<new T>, <new int 2>), <new U 3> = <pair[T,int]>, <U> ; <new T>, [<new int 2>, *<new list[int] 3>] = <T>, SHORT
    <new list[int]> = [@y for @x in <iter[T]> if (@y := <int @x:T>) % 3] ; <new int> = (@x := <int>) + <int @x:int>
    <new list[T]> = []\nfor @x in <iter[U]>:\n\t<new list[T]>.append(<T @x:U>)
    <new dict[H,T]> = {}\nfor @x in <iter[H]>:\n\t<new dict[H,T]>[@x] = <T @x:H>
    <new set[H]> = set()\nfor @x in <iter[U]>:\n\t<new set[H]>.add(<H @x:U>)
    <new tally[H]> = defaultdict(int)\nfor @x in <iter[H]>:\n\t<new tally[H]>[@x] += <int @x:H>
    <new groups[H]> = defaultdict(list)\nfor @x in <iter[int]>:\n\t<new groups[H]>[<H @x:int>].append(@x)
    <new opt[T]> = None\nfor @x in <iter[T]>:\n\tif <new opt[T]> is None or <bool @x:T>:\n\t\t<new opt[T]> = @x
    <new list[pair[K,int]]> = <counter[K]>.most_common(`;1;2`) ; <new counter[K]> = Counter(<few[K]>) `+;-` <counter[K]>
    <new list[pair[T,U]]> = list(zip(<var list[T]>, [<U @x:T> for @x in <var list[T]>], strict=True))
    <new word> = <word>.`upper;lower;strip`() ; <new bool> = <word>.`startswith;endswith`(<letter>)
    <new float> = math.`sqrt;log;exp`(<num> % 4 + 0.5) ; <new num> = <num> ; <new bool> = <bool>
    print(<int>, <word>) ; print(f"{<var int>} and {<var word>}") ; print(f"{<var float>:.2f}", <bool>)
"""

# A list is extended only by what is already made, since a generator might read that same list for ever.
CHANGES = r"""
    !^<var list[T]>.append(<T>) ; !^<var list[T]>.insert(<int>, <T>) ; !^<var list[T]>.extend(<`list;tuple`[T]>)
    !^<own list[T]> += <`list;tuple`[T]> ; !^<own list[T]> *= <int> % 3 ; !<var list[T]>.`reverse;reverse;clear`()
    !<var list[O]>.sort(`;reverse=True`) ; !<var list[T]>.sort(key=lambda @x: <only O @x:T>`;, reverse=<bool>`)
    !if <var list[T]>:\n\t<var list[T]>[<int> % len(<var list[T]>)] = <T>
    !if <var list[int]>:\n\t<var list[int]>[`-1;tick(log, 0);<int> % len(<var list[int]>)`] `+;-;^`= <int>
    !if <var list[T]>:\n\t<var list[T]>[0], <var list[T]>[-1] = <var list[T]>[-1], <var list[T]>[0]
    !if <var list[int]>:\n\t@x = <var list[int]>[tick(log, -1)] = <var dict[H,int]>[<H>] = <int>\n\t<fold @x:int>
    !if <var list[int]>:\n\t<own int>, <var list[int]>[<own int> % len(<var list[int]>)] = <int>, <int>
    !if <var list[T]>:\n\t`del <var list[T]>[-1];<var list[T]>.pop(<int> % len(<var list[T]>))`
    !if (@x := <T>) in <var list[T]>:\n\t<var list[T]>.remove(@x) ; !del <var list[T]>[<slice>]
    !^<var list[T]>[`:1;1:3;<int>:;:`] = <few[T]> ; !<var list[T]>[::2] = [<var T>] * len(<var list[T]>[::2])
    !for @x in <var list[list[int]]>:\n\tif 0 < len(@x) < 9:\n\t\t`@x.append(<int>);@x[0] += <int>`
    !if <var list[list[T]]> and <var list[list[T]]>[-1]:\n\t<var list[list[T]]>[-1][tick(log, 0)] = <T>
    !<var set[H]>.`add;add;discard`(<H>) ; !<own set[H]> `|;&;-;^`= <`set;frozen`[H]>
    !<var set[H]>.`update;difference_update;intersection_update`(<list[H]>) ; <own frozen[H]> |= <set[H]>
    !if (@x := <H>) in <var set[H]>:\n\t<var set[H]>.remove(@x) ; !<var `set[H];dict[H,T]`>.clear()
    !<var dict[H,T]>[<H>] = <T> ; !<var dict[H,T]>.update(<`dict[H,T];list[pair[H,T]]`>)
    !@x = <H>\n<var dict[H,int]>[@x] = <var dict[H,int]>.get(@x, 0) + <int> ; !<own dict[H,T]> |= <dict[H,T]>
    !if (@x := <H>) in <var dict[H,int]>:\n\t`del <var dict[H,int]>[@x];<var dict[H,int]>[@x] -= <int>`
    !@x = <H>\nif len(<var dict[H,list[T]]>.get(@x, [])) < 8:\n\t<var dict[H,list[T]]>.setdefault(@x, []).append(<T>)
    !<new opt[T]> = <var dict[H,T]>.pop(<H>, None)
    !if <var dict[H,T]>:\n\t@x, @y = <var dict[H,T]>.popitem()\n\t<fold @x:H @y:T>
    !<var counter[K]>[<K>] `+;-`= `1;2` ; !<var counter[K]>.`update;subtract`(<few[K]>) ; !<var tally[H]>[<H>] += <int>
"""

BLOCKS = r"""
    if <bool>:\n\t<block> ; if <V>:\n\t<block>\nelse:\n\t<block>
    if <bool>:\n\t<block>\nelif <bool>:\n\t<block>`;\nelse:\n\t<block>`
    if (@x := <opt[T]>) is not None:\n\t<block @x:T> ; if (@x := <int>) > <int @x:int>:\n\t<block @x:int>
    if <bool>:\n\t<new V> = <V>\nelse:\n\t<new V> = <V> ; if <bool>:\n\t<new num> = <int>\nelse:\n\t<new num> = <float>
    for @x in <iter[T]>:\n\t<loop @x:T>`;;\nelse:\n\t<block>`
    for @x in <iter[int]>:\n\t<loop @x:int>`;;\nelse:\n\t<block>`
    for @x, @y in <iter[pair[int,T]]>:\n\t<loop @x:int @y:T> ; for @x, @y in <iter[pair[T,T]]>:\n\t<fold @y:T>
    for @x, @y in <dict[H,T]>.items():\n\t<fold @x:H @y:T> ; for @x in list(<var dict[H,T]>):\n\t<loop @x:H>
    for @x in sorted(<set[K]>):\n\t<loop @x:K> ; for @x in <word>:\n\t<fold @x:word>
    for @x in <iter[tuple[int]]>:\n\t<fold @x:tuple[int]> ; for @x in <word>.split():\n\t<loop @x:word>
    !for @x in <var list[T]>:\n\t<fold @x:T>\n\tif <bool @x:T> and @x in <var list[T]>:\n\t\t<var list[T]>.remove(@x)
    !for @x in <var list[T]>:\n\tif len(<var list[T]>) < 7:\n\t\t<var list[T]>.`append(;insert(0, `<T @x:T>)
    @x = 0\nwhile @x < `3;4``; and <bool @x:int>`:\n\t@x += 1\n\t<loop @x:int>`;\nelse:\n\t<block>`
    @x = <int> % 4\nwhile True:\n\tif (@x := @x - 1) < 0:\n\t\tbreak\n\t<loop @x:int>
    !while len(<var list[T]>) > `0;2`:\n\t@x = <var list[T]>.pop(`;0`)\n\t<fold @x:T>
    @g = (<T @x:U> for @x in <iter[U]>)\n<new T> = next(@g, <T>)\n<block>\nfor @y in @g:\n\t<fold @y:T>
    @g = iter(<iter[T]>)\nfor @x in @g:\n\tif <bool @x:T>:\n\t\tbreak\n<new opt[T]> = next(@g, None)
    match <int> % 5:\n\tcase 0:\n\t\t<block>\n\tcase 1 | 3:\n\t\t<block>\n\tcase @x if <bool @x:int>:\n\t\t<fold @x:int>
    match <`list;tuple`[T]>:\n\tcase [`;_, _`]:\n\t\t<block>\n\tcase [`@x, *@y;*@y, @x`]:\n\t\t<fold @x:T @y:list[T]>
    match <int> % 3, <T>:\n\tcase (0, @x):\n\t\t<block @x:T>\n\tcase (1 | -1, _) if <bool>:\n\t\t<block>
    match <enum>:\n\tcase Colour.RED`; | Colour.BLUE`:\n\t\t<block>\n\tcase _:\n\t\t<block>
    match <opt[word]>:\n\tcase None:\n\t\t<block>\n\tcase "ace" | "":\n\t\t<block>\n\tcase @x:\n\t\t<fold @x:word>
"""

# Whether these raise depends on the values, so that the same line also runs well.
RISKS = r"""
    <new T> = <`list;tuple`[T]>[<int> % 5] ; <new word> = <word>[`3;-4`] ; <new int> = int(WHOLES[<int>])
    <new T> = <dict[H,T]>[<H>] ; <new int> = SQUARES[<int>] ; <var set[H]>.remove(<H>) ; del <var dict[H,T]>[<H>]
    <new num> = <num> `/;//;%` (<int> % 3) ; <new float> = (<int> % 3) ** -1
    <new int> = <list[T]>.index(<T>) ; <var list[T]>.remove(<T>) ; <new int> = <word>.index(<letter>)
    <new O> = `min;max`(@x for @x in <iter[O]> if <bool @x:O>) ; <new float> = math.`sqrt;log`(<int> % 5 - 1)
    <new T>, <new T 2>`;, *<new list[T] 3>` = <`list;iter`[T]> ; <new int> = int(<word>)
    <new T> = next(@x for @x in <iter[T]> if <bool @x:T>)
    if <bool>:\n\t@x = <T>\n<fold @x:T> ; for @x in range(<int> % 3):\n\t<fold @x:int>\n<new int> = @x
    <new int> = <opt[int]> + 1 ; <new int> = len(<opt[list[int]]>) ; <new bool> = <opt[int]> < <int>
    <new word> = <opt[word]>.upper() ; <opt[list[int]]>.append(<int>)
    assert <bool>`;, "too few"`
    for @x in <var dict[int,T]>:\n\tif <bool @x:int>:\n\t\t<var dict[int,T]>[@x + 1] = <T>
"""

# The stock keeps enough cards for every rule that reads it without a test.
CARD_STATEMENTS = r"""
    !if len(self.stock) > 30:\n\tself.move(self.stock`.top;[-2:];.of_rank(<int> % 15)`, self.pile)
    !self.shuffle(self.stock) ; !self.count = <int> % 100 ; !self.count += <bool> ; !self.score[<int> % 2] += <int> % 5
    !<new list[card]> = self.stock[-3:]\nself.shuffle(self.stock) ; <new zone> = <zone>
    !<new cards> = self.stock & <few[card]>\nif len(self.stock) > 30:\n\tself.move(<new cards>, self.pile)
    <new bool> = <card> `==;!=` <name> ; <new bool> = <card> `in;not in` `("QS", "JD");{"QS"};HONOURS;POINTS`
    <new cards> = <`cards;zone`>.`above;below`(<int> % 15) `&;|;-` <`cards;card;list[card]`>
    for @x in <iter[card]>:\n\t<loop @x:card> ; for @x in self.`seats;around(seat);others(seat)`:\n\t<loop @x:int>
"""

# Who is asked, and among what, never depends on a hidden card.
CHOICES = r"""
    <new card> = self.choose(seat, "name", self.hand[seat]`;, must_if_able=self.hand[seat].of_suit("hearts")`)
    <new opt[card]> = self.choose(seat, "name", self.hand[seat].above(7), or_else="pass") or None
    <new int> = self.choose_number(seat, "bid", `range(4);[1, 5, 9];[2 * n for n in range(self.turns + 1)]`)
    <new int> = self.choose_seat(seat, "ask", self.`others(seat);seats`) ; <new word> = self.choose_suit(seat, "call")
    <new word> = self.choose_word(seat, "say", `("up", "down");{"up": True, "down": self.turns > 2}`)
    <new bool> = self.agrees(`seat;1 - seat`, "double") ; if self.agrees(seat, "double"):\n\t<block>
"""
