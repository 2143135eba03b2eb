// The expressions of pgbench, with text in quotes, names such as :seats.rows and generators added.
grammar Expr;

options { caseInsensitive = true; }

input : expr EOF ;

// From the operators that bind most tightly.
expr
  : '(' expr ')'                                                      # Brackets
  | '-'? INTEGER                                                      # Whole
  | DOUBLE                                                            # Fraction
  | TEXT                                                              # Quoted
  | word=('null' | 'true' | 'false')                                  # Word
  | VARIABLE                                                          # Variable
  | LITERAL                                                           # Literal
  | name=NAME ('(' (expr (',' expr)*)? ')')?                          # Call
  // These take words as they are written, up to the first bracket after which the rest can be read.
  | name=('choice' | 'weighted' | 'csv' | 'timestamp' | 'sequence') (open='(' .*? close=')')?  # Call
  // SQL has brackets of its own, so it goes on to the last such bracket.
  | name='query' (open='(' (~')' | ')')* close=')')?                  # Call
  | 'case' ('when' tests+=expr 'then' values+=expr)+ ('else' otherwise=expr)? 'end'  # Case
  | op=('+' | '-') expr                                               # Prefix
  | expr op=('*' | '/' | '%') expr                                    # Infix
  | expr op=('+' | '-') expr                                          # Infix
  | op='~' expr                                                       # Prefix
  | expr op=('|' | '#' | '&' | '<<' | '>>') expr                      # Infix
  | expr op=('=' | '<>' | '!=' | '<' | '<=' | '>' | '>=') expr        # Infix
  | expr ('is' not='not'? word=('null' | 'true' | 'false') | 'isnull' | not='notnull')  # Test
  | op='not' expr                                                     # Prefix
  | expr op='and' expr                                                # Logic
  | expr op='or' expr                                                 # Logic
  ;

INTEGER : DIGIT+ ;
DOUBLE : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('e' [-+]? DIGIT+)? ;
TEXT : '\'' (~'\'' | '\'\'')* '\'' ;
// Only for the arguments of generators: 1_000, 1.5k or "5".
LITERAL : (DIGIT+ ('_' DIGIT+)* ('.' DIGIT+)? | '.' DIGIT+) 'k'? | '"' ~'"'* '"' ;
VARIABLE : ':' NAME ('.' NAME)? ;
NAME : LETTER (LETTER | DIGIT)* ;
SPACE : ([ \t\r\n\f] | '\\' '\r'? '\n')+ -> skip ;
OTHER : . ;

fragment DIGIT : [0-9] ;
fragment LETTER options { caseInsensitive = false; } : [a-zA-Z_\u0080-\u{10FFFF}] ;
