package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.values.HandleBits;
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
final class QueryParser {
    private static final String THIS = "this";

    private static final int MAX_NUMBER_LENGTH = 400;
    private static final Pattern HANDLE = Pattern.compile("\\d++v\\d++");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,6})?");
    private static final Pattern PATH = Pattern.compile("/(?:[^\\\\,()|\\s]++|\\\\.|\\s++(?=[^,()|]))*+");
    private static final Pattern GLOBAL = Pattern.compile("(?:`[^`]*+`|[\\p{javaJavaIdentifierPart}.]++)#");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private final String text;
    private final int maxDepth = ResourceLimit.QUERY_DEPTH.value();
    // The number of terms is limited, because all of them run for each entity between two deadline checks.
    private final int maxTerms = ResourceLimit.QUERY_TERMS.value();
    private int at;
    private int depth;
    private int terms;

    private QueryParser(String text) {
        int longest = ResourceLimit.QUERY_LENGTH.value();
        if (text.length() > longest) {
            throw QuerySyntaxException.at(longest + 1, ResourceLimit.QUERY_LENGTH.refusal("the query"));
        }
        this.text = text;
    }

    static QueryTerm query(String text) {
        QueryParser parser = new QueryParser(text);
        QueryTerm term = parser.atEnd() ? new QueryTerm.All(List.of()) : parser.all();
        if (!parser.atEnd()) {
            throw parser.expected("\",\", \"||\" or the end of the query");
        }
        return term;
    }

    /** Reads a subject that runs from an index to the end of the text. */
    static QuerySubject subject(String text, int from) {
        QueryParser parser = new QueryParser(text);
        parser.at = from;
        QuerySubject subject = parser.subject();
        if (!parser.atEnd()) {
            throw parser.expected("the end of the text");
        }
        return subject;
    }

    private QueryTerm all() {
        List<QueryTerm> parts = new ArrayList<>();
        do {
            parts.add(any());
        } while (take(","));
        return parts.size() == 1 ? parts.get(0) : new QueryTerm.All(parts);
    }

    private QueryTerm any() {
        List<QueryTerm> parts = new ArrayList<>();
        do {
            parts.add(unary());
        } while (take("||"));
        return parts.size() == 1 ? parts.get(0) : new QueryTerm.Any(parts);
    }

    private QueryTerm unary() {
        if (++depth > maxDepth) {
            throw QuerySyntaxException.at(column(), ResourceLimit.QUERY_DEPTH.refusal("the query"));
        }
        QueryTerm term;
        if (take("!")) {
            term = new QueryTerm.Not(unary());
        } else if (take("?")) {
            term = new QueryTerm.Maybe(unary());
        } else if (take("(")) {
            term = all();
            require(")");
        } else {
            term = leaf();
        }
        depth--;
        return term;
    }

    private QueryTerm leaf() {
        if (++terms > maxTerms) {
            throw QuerySyntaxException.at(column(), ResourceLimit.QUERY_TERMS.refusal("the query"));
        }
        if (atEntityOrAny()) {
            QueryLiteral relation = end();
            require("(");
            return pair(relation);
        }
        QuerySubject subject = subject();
        if (take("(")) {
            if (!subject.is(QuerySubject.DISABLED)) {
                return pair(typeName(subject));
            }
            QueryTerm disabled = new QueryTerm.Disabled(subject());
            require(")");
            return disabled;
        }
        QueryTerm.Test test = test(subject);
        if (test != null) {
            return test;
        }
        if (subject.is(QuerySubject.NAME) || subject.is(QuerySubject.ENTITY) || subject.isLabel()) {
            throw expected("a test, such as " + subject.first()
                    + (subject.is(QuerySubject.ENTITY) ? " == 12v3" : " ~ \"gob\""));
        }
        return new QueryTerm.Has(subject);
    }

    private QueryTerm.@Nullable Test test(QuerySubject subject) {
        for (QueryOperator operator : QueryOperator.values()) {
            if (take(operator.symbol)) {
                int column = column();
                return new QueryTerm.Test(
                        subject,
                        operator,
                        sees(GLOBAL) ? new QueryLiteral(QueryLiteral.Form.GLOBAL, "", column, subject()) : literal());
            }
        }
        if (text.startsWith("=", at)) {
            throw QuerySyntaxException.at(column(), "write == to compare");
        }
        return null;
    }

    /** What follows a relation and its opening parenthesis. */
    private QueryTerm pair(QueryLiteral relation) {
        QueryLiteral first = end();
        QueryLiteral second = take(",") ? end() : null;
        boolean reverse = second != null && second.isWord(THIS);
        if (second == null ? first.isWord(THIS) : reverse == first.isWord(THIS)) {
            throw QuerySyntaxException.at(first.column(), "write (target), or (source, this) to find the targets");
        }
        require(")");
        int column = at + 1;
        List<QuerySubject.Step> steps = steps();
        QueryTerm.Test data = steps.isEmpty() ? null : test(new QuerySubject("", true, column, steps, null));
        if (!steps.isEmpty() && data == null) {
            throw expected("a test of the pair's data, such as > 2");
        }
        if (data != null && reverse) {
            throw QuerySyntaxException.at(column, "a pair's data is tested from its source, as in Likes(*).amount > 2");
        }
        return new QueryTerm.Relation(relation, second == null || reverse ? first : second, reverse, data);
    }

    private boolean atEntityOrAny() {
        return atString() || text.startsWith("*", at) || sees(PATH) || sees(HANDLE);
    }

    private QueryLiteral end() {
        int column = column();
        if (take("*")) {
            return new QueryLiteral(QueryLiteral.Form.WILDCARD, "*", column);
        }
        if (atEntityOrAny()) {
            return literal();
        }
        if (atEnd() || !(isWordPart(text.codePointAt(at)) || text.charAt(at) == '`') || sees(NUMBER)) {
            throw expected("*, a type, a handle such as 12v3 or a path such as /Level/Hero");
        }
        return typeName(subject());
    }

    private static QueryLiteral typeName(QuerySubject subject) {
        if (subject.global() != null) {
            throw QuerySyntaxException.at(subject.column(), "expected a type, found a global");
        }
        return new QueryLiteral(QueryLiteral.Form.WORD, dotted(subject.first(), subject.steps()), subject.column());
    }

    private static String dotted(String first, List<QuerySubject.Step> steps) {
        StringBuilder name = new StringBuilder(first);
        for (QuerySubject.Step step : steps) {
            if (!(step.step() instanceof FieldPath.Key key)) {
                throw QuerySyntaxException.at(step.column(), "a type's name has no index");
            }
            name.append('.').append(key.name());
        }
        return name.toString();
    }

    private QuerySubject subject() {
        int column = column();
        boolean quoted = text.startsWith("`", at);
        if (!quoted && at < text.length() && Character.isDigit(text.charAt(at))) {
            throw expected("a component type");
        }
        String first = quoted ? quoted() : word("a component type");
        List<QuerySubject.Step> steps = steps();
        if (!text.startsWith("#", at)) {
            return new QuerySubject(first, quoted, column, steps, null);
        }
        at++;
        boolean named = at < text.length() && isWordPart(text.codePointAt(at));
        String global = named ? word("a name") : text.startsWith("`", at) ? quoted() : "";
        return new QuerySubject(dotted(first, steps), true, column, steps(), global);
    }

    private List<QuerySubject.Step> steps() {
        List<QuerySubject.Step> steps = new ArrayList<>();
        while (text.startsWith(".", at) || text.startsWith("[", at)) {
            boolean dot = text.charAt(at++) == '.';
            int start = at + 1;
            if (steps.size() == maxDepth) {
                throw QuerySyntaxException.at(start, ResourceLimit.QUERY_DEPTH.refusal("this path"));
            }
            steps.add(new QuerySubject.Step(dot ? new FieldPath.Key(word("a field name")) : bracketed(), start));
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

    private QueryLiteral literal() {
        int column = column();
        if (atString()) {
            return new QueryLiteral(QueryLiteral.Form.STRING, quoted(), column);
        }
        if (sees(PATH)) {
            return new QueryLiteral(QueryLiteral.Form.STRING, match(PATH), column);
        }
        if (take("-Infinity")) {
            return new QueryLiteral(QueryLiteral.Form.WORD, "-Infinity", column);
        }
        String handle = match(HANDLE);
        if (!handle.isEmpty()) {
            if (HandleBits.parse(handle) == HandleBits.NONE) {
                throw QuerySyntaxException.at(column, "no entity can have this handle");
            }
            return new QueryLiteral(QueryLiteral.Form.HANDLE, handle, column);
        }
        String number = match(NUMBER);
        if (number.length() > MAX_NUMBER_LENGTH) {
            throw QuerySyntaxException.at(column, "this number is too long");
        }
        return number.isEmpty()
                ? new QueryLiteral(QueryLiteral.Form.WORD, word("a value, such as 20 or \"text\""), column)
                : new QueryLiteral(QueryLiteral.Form.NUMBER, number, column);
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
