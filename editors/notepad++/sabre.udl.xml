<?xml version="1.0" encoding="UTF-8"?>
<!-- A number stops at whatever closes delimiters 1 to 3, so texts use 4 and 5, and the " of 8" stays a suffix. -->
<NotepadPlus>
  <UserLang name="Sabre" ext="sabre" udlVersion="2.1">
    <Settings>
      <Global caseIgnored="yes" allowFoldOfComments="no" foldCompact="no" forcePureLC="0" decimalSeparator="0" />
      <Prefix Keywords1="no" Keywords2="no" Keywords3="no" Keywords4="yes" Keywords5="no" Keywords6="no" Keywords7="no" Keywords8="no" />
    </Settings>
    <KeywordLists>
      <Keywords name="Comments">00# 01 02 03 04</Keywords>
      <Keywords name="Numbers, prefix1"></Keywords>
      <Keywords name="Numbers, prefix2"></Keywords>
      <Keywords name="Numbers, extras1"></Keywords>
      <Keywords name="Numbers, extras2"></Keywords>
      <Keywords name="Numbers, suffix1">¼ ½ ¾</Keywords>
      <Keywords name="Numbers, suffix2">&quot; ” ' % cm mm</Keywords>
      <Keywords name="Numbers, range">.. x</Keywords>
      <Keywords name="Operators1">( ) [ ] , : + - * / = &lt; &gt;</Keywords>
      <Keywords name="Operators2"></Keywords>
      <Keywords name="Folders in code1, open">{</Keywords>
      <Keywords name="Folders in code1, middle"></Keywords>
      <Keywords name="Folders in code1, close">}</Keywords>
      <Keywords name="Folders in code2, open"></Keywords>
      <Keywords name="Folders in code2, middle"></Keywords>
      <Keywords name="Folders in code2, close"></Keywords>
      <Keywords name="Folders in comment, open"></Keywords>
      <Keywords name="Folders in comment, middle"></Keywords>
      <Keywords name="Folders in comment, close"></Keywords>
      <Keywords name="Keywords1">add advise all allows amend and as asking because before break by cancel choose continue discard do drop else end every excludes expect for forbid from if in is later let mod move needs not offer on or peek per prefer raise remove repeat replace return reveal say shuffle start stop switch then to use version when where while</Keywords>
      <Keywords name="Keywords2">action adjustment army army_list bag card characterization check command condition deck event formation formula leader limit objective option pile property record require rule scenario seat stratagem supplement table tag terrain test track troop unit variant victory weapon words zone</Keywords>
      <Keywords name="Keywords3">yes no none previous</Keywords>
      <Keywords name="Keywords4">d1 d2 d3 d4 d6 d8</Keywords>
      <Keywords name="Keywords5"></Keywords>
      <Keywords name="Keywords6"></Keywords>
      <Keywords name="Keywords7"></Keywords>
      <Keywords name="Keywords8"></Keywords>
      <Keywords name="Delimiters">00 01 02 03 04 05 06 07 08 09&quot;&quot;&quot; 10\ 11&quot;&quot;&quot; 12&quot; 13\ 14((&quot; EOL)) 15 16 17 18 19 20 21 22 23</Keywords>
    </KeywordLists>
    <Styles>
      <WordsStyle name="DEFAULT" fgColor="202428" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="LINE COMMENTS" fgColor="6F747A" bgColor="FFFFFF" fontStyle="2" nesting="0" />
      <WordsStyle name="NUMBERS" fgColor="9A4E00" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS1" fgColor="8C2F39" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS2" fgColor="23508C" bgColor="FFFFFF" fontStyle="1" nesting="0" />
      <WordsStyle name="KEYWORDS3" fgColor="9A4E00" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS4" fgColor="9A4E00" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="OPERATORS" fgColor="555A60" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="FOLDER IN CODE1" fgColor="555A60" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS4" fgColor="2C6B45" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS5" fgColor="2C6B45" bgColor="FFFFFF" fontStyle="0" nesting="0" />
    </Styles>
  </UserLang>
</NotepadPlus>
