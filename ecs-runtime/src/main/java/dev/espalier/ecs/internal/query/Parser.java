package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses query text.
 *
 * <pre>
 * all     = any ("," any)*
 * any     = unary ("||" unary)*
 * unary   = "!" unary | "?" unary | "(" all ")" | subject [test] | "disabled(" subject ")" | pair [step+ test]
 * subject = (word | backticked) step* ["#" [word | backticked] step*]
 * step    = "." word | "[" (digits | string | "*") "]"
 * test    = operator (literal | subject)
 * pair    = end "(" (end | "this" "," end | end "," "this") ")"
 * end     = "*" | subject | handle | path | string
 * </pre>
 */
final class Parser {
    private static final String THIS = "this";

    private static final int MAX_NUMBER_LENGTH = 400;
    private static final Pattern HANDLE = Pattern.compile("\\d++v\\d++");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,6})?");
    private static final Pattern PATH = Pattern.compile("/(?:[^\\\\,()|\\s]++|\\\\.|\\s++(?=[^,()|]))*+");
    private static final Pattern GLOBAL = Pattern.compile("(?:`[^`]*+`|[\\p{javaJavaIdentifierPart}.]++)#");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private final String text;
    private final int maxDepth = Limit.QUERY_DEPTH.value();
    // The number of terms is limited, because all of them run for each entity between two deadline checks.
    private final int maxTerms = Limit.QUERY_TERMS.value();
    private int at;
    private int depth;
    private int terms;

    private Parser(String text) {
        int longest = Limit.QUERY_LENGTH.value();
        if (text.length() > longest) {
            throw QuerySyntaxException.at(longest + 1, Limit.QUERY_LENGTH.refusal("the query"));
        }
        this.text = text;
    }

    static Term query(String text) {
        Parser parser = new Parser(text);
        Term term = parser.atEnd() ? new Term.All(List.of()) : parser.all();
        if (!parser.atEnd()) {
            throw parser.expected("\",\", \"||\" or the end of the query");
        }
        return term;
    }

    /** Reads a subject that runs from an index to the end of the text. */
    static Subject subject(String text, int from) {
        Parser parser = new Parser(text);
        parser.at = from;
        Subject subject = parser.subject();
        if (!parser.atEnd()) {
            throw parser.expected("the end of the text");
        }
        return subject;
    }

    private Term all() {
        List<Term> parts = new ArrayList<>();
        do {
            parts.add(any());
        } while (take(","));
        return parts.size() == 1 ? parts.get(0) : new Term.All(parts);
    }

    private Term any() {
        List<Term> parts = new ArrayList<>();
        do {
            parts.add(unary());
        } while (take("||"));
        return parts.size() == 1 ? parts.get(0) : new Term.Any(parts);
    }

    private Term unary() {
        if (++depth > maxDepth) {
            throw QuerySyntaxException.at(column(), Limit.QUERY_DEPTH.refusal("the query"));
        }
        Term term;
        if (take("!")) {
            term = new Term.Not(unary());
        } else if (take("?")) {
            term = new Term.Maybe(unary());
        } else if (take("(")) {
            term = all();
            require(")");
        } else {
            term = leaf();
        }
        depth--;
        return term;
    }

    private Term leaf() {
        if (++terms > maxTerms) {
            throw QuerySyntaxException.at(column(), Limit.QUERY_TERMS.refusal("the query"));
        }
        if (atEntityOrAny()) {
            Literal relation = end();
            require("(");
            return pair(relation);
        }
        Subject subject = subject();
        if (take("(")) {
            if (!subject.is(Subject.DISABLED)) {
                return pair(typeName(subject));
            }
            Term disabled = new Term.Disabled(subject());
            require(")");
            return disabled;
        }
        Term.Test test = test(subject);
        if (test != null) {
            return test;
        }
        if (subject.is(Subject.NAME) || subject.is(Subject.ENTITY) || subject.isLabel()) {
            throw expected(
                    "a test, such as " + subject.first() + (subject.is(Subject.ENTITY) ? " == 12v3" : " ~ \"gob\""));
        }
        return new Term.Has(subject);
    }

    private Term.@Nullable Test test(Subject subject) {
        for (Operator operator : Operator.values()) {
            if (take(operator.symbol)) {
                int column = column();
                return new Term.Test(
                        subject,
                        operator,
                        sees(GLOBAL) ? new Literal(Literal.Form.GLOBAL, "", column, subject()) : literal());
            }
        }
        if (text.startsWith("=", at)) {
            throw QuerySyntaxException.at(column(), "write == to compare");
        }
        return null;
    }

    /** What follows a relation and its opening parenthesis. */
    private Term pair(Literal relation) {
        Literal first = end();
        Literal second = take(",") ? end() : null;
        boolean reverse = second != null && second.isWord(THIS);
        if (second == null ? first.isWord(THIS) : reverse == first.isWord(THIS)) {
            throw QuerySyntaxException.at(first.column(), "write (target), or (source, this) to find the targets");
        }
        require(")");
        int column = at + 1;
        List<Subject.Step> steps = steps();
        Term.Test data = steps.isEmpty() ? null : test(new Subject("", true, column, steps, null));
        if (!steps.isEmpty() && data == null) {
            throw expected("a test of the pair's data, such as > 2");
        }
        if (data != null && reverse) {
            throw QuerySyntaxException.at(column, "a pair's data is tested from its source, as in Likes(*).amount > 2");
        }
        return new Term.Relation(relation, second == null || reverse ? first : second, reverse, data);
    }

    private boolean atEntityOrAny() {
        return atString() || text.startsWith("*", at) || sees(PATH) || sees(HANDLE);
    }

    private Literal end() {
        int column = column();
        if (take("*")) {
            return new Literal(Literal.Form.WILDCARD, "*", column);
        }
        if (atEntityOrAny()) {
            return literal();
        }
        if (atEnd() || !(isWordPart(text.codePointAt(at)) || text.charAt(at) == '`') || sees(NUMBER)) {
            throw expected("*, a type, a handle such as 12v3 or a path such as /Level/Hero");
        }
        return typeName(subject());
    }

    private static Literal typeName(Subject subject) {
        if (subject.global() != null) {
            throw QuerySyntaxException.at(subject.column(), "expected a type, found a global");
        }
        return new Literal(Literal.Form.WORD, dotted(subject.first(), subject.steps()), subject.column());
    }

    private static String dotted(String first, List<Subject.Step> steps) {
        StringBuilder name = new StringBuilder(first);
        for (Subject.Step step : steps) {
            if (!(step.step() instanceof FieldPath.Key key)) {
                throw QuerySyntaxException.at(step.column(), "a type's name has no index");
            }
            name.append('.').append(key.name());
        }
        return name.toString();
    }

    private Subject subject() {
        int column = column();
        boolean quoted = text.startsWith("`", at);
        if (!quoted && at < text.length() && Character.isDigit(text.charAt(at))) {
            throw expected("a component type");
        }
        String first = quoted ? quoted() : word("a component type");
        List<Subject.Step> steps = steps();
        if (!text.startsWith("#", at)) {
            return new Subject(first, quoted, column, steps, null);
        }
        at++;
        boolean named = at < text.length() && isWordPart(text.codePointAt(at));
        String global = named ? word("a name") : text.startsWith("`", at) ? quoted() : "";
        return new Subject(dotted(first, steps), true, column, steps(), global);
    }

    private List<Subject.Step> steps() {
        List<Subject.Step> steps = new ArrayList<>();
        while (text.startsWith(".", at) || text.startsWith("[", at)) {
            boolean dot = text.charAt(at++) == '.';
            int start = at + 1;
            if (steps.size() == maxDepth) {
                throw QuerySyntaxException.at(start, Limit.QUERY_DEPTH.refusal("this path"));
            }
            steps.add(new Subject.Step(dot ? new FieldPath.Key(word("a field name")) : bracketed(), start));
        }
        return steps;
    }

    private FieldPath.@Nullable Step bracketed() {
        FieldPath.Step step;
        if (take("*")) {
            step = null;
        } else if (atString()) {
            step = new FieldPath.Key(quoted());
        } else {
            String digits = match(INDEX);
            if (digits.isEmpty()) {
                throw expected("an index or a quoted key");
            }
            step = new FieldPath.Index(Integer.parseInt(digits));
        }
        require("]");
        return step;
    }

    private Literal literal() {
        int column = column();
        if (atString()) {
            return new Literal(Literal.Form.STRING, quoted(), column);
        }
        if (sees(PATH)) {
            return new Literal(Literal.Form.STRING, match(PATH), column);
        }
        if (take("-Infinity")) {
            return new Literal(Literal.Form.WORD, "-Infinity", column);
        }
        String handle = match(HANDLE);
        if (!handle.isEmpty()) {
            if (Handles.parse(handle) == Handles.NONE) {
                throw QuerySyntaxException.at(column, "no entity can have this handle");
            }
            return new Literal(Literal.Form.HANDLE, handle, column);
        }
        String number = match(NUMBER);
        if (number.length() > MAX_NUMBER_LENGTH) {
            throw QuerySyntaxException.at(column, "this number is too long");
        }
        return number.isEmpty()
                ? new Literal(Literal.Form.WORD, word("a value, such as 20 or \"text\""), column)
                : new Literal(Literal.Form.NUMBER, number, column);
    }

    private String word(String what) {
        int start = at;
        while (at < text.length() && isWordPart(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        if (at == start) {
            throw QuerySyntaxException.at(at + 1, "expected " + what + ", found " + found());
        }
        return text.substring(start, at);
    }

    private static boolean isWordPart(int c) {
        return Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
    }

    private String quoted() {
        int start = at;
        char mark = text.charAt(at++);
        StringBuilder out = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == mark) {
                return out.toString();
            }
            out.append(c == '\\' && at < text.length() ? unescape(text.charAt(at++)) : c);
        }
        throw QuerySyntaxException.at(start + 1, "this " + mark + " is never closed");
    }

    private static char unescape(char c) {
        return switch (c) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> c;
        };
    }

    private String match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return "";
        }
        at = matcher.end();
        return matcher.group();
    }

    private boolean sees(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length()).lookingAt();
    }

    private boolean atString() {
        return !atEnd() && (text.charAt(at) == '"' || text.charAt(at) == '\'');
    }

    private boolean take(String symbol) {
        boolean found = !atEnd() && text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    private void require(String symbol) {
        if (!take(symbol)) {
            throw expected("\"" + symbol + "\"");
        }
    }

    private boolean atEnd() {
        return column() > text.length();
    }

    /** Skips blanks, and gives the column of what follows them. */
    private int column() {
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        return at + 1;
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }

    private EcsException expected(String what) {
        return QuerySyntaxException.at(column(), "expected " + what + ", found " + found());
    }

    private String found() {
        return at == text.length() ? "the end of the text" : "\"" + Character.toString(text.codePointAt(at)) + "\"";
    }
}
