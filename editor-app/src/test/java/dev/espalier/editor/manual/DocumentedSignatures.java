package dev.espalier.editor.manual;

import dev.espalier.editor.manual.Signatures.Signature;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the signatures that one page shows in its code spans and examples. */
final class DocumentedSignatures {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern FLAG_OR_WORD = Pattern.compile("[\\w-]+");
    private static final Pattern TYPE_NAME = Pattern.compile("[\\w.$]+");
    private static final Pattern TEXT_OR_COMMENT = Pattern.compile("(?s)\"\"\".*?\"\"\"|\"(\\\\.|[^\"])*+\"|//[^\n]*");
    /** In an example, this leaves out the names of its own variables. */
    private static final Pattern USED_IN_JAVA = Pattern.compile("(?<=\\.|::)\\w+|\\b\\w+(?=\\()|\\b[A-Z]\\w*");

    private static final Pattern QUALIFIED_TYPE = Pattern.compile("dev\\.espalier[\\w.]*\\.[A-Z]\\w*");
    private static final Pattern METHOD_CALL = Pattern.compile("(?<=\\.)\\w+(?=\\()");
    private static final Pattern CALLED = Pattern.compile("\\b\\w+(?=\\()");

    private DocumentedSignatures() {}

    /** For the command and the protocol: a flag or a param counts on a page that also shows its command or method. */
    static List<Signature> byName(Page page, List<Signature> exported) {
        String code = page.codeSpans() + "\n" + page.codeBlocks(language -> true);
        Set<String> words = matches(FLAG_OR_WORD, code);
        return exported.stream()
                .filter(it -> it.name().isEmpty() || words.contains(it.name()))
                .filter(it -> Pattern.compile("(?<![\\w.-])" + Pattern.quote(it.owner()) + "(?![\\w-])")
                        .matcher(code)
                        .find())
                .toList();
    }

    /**
     * For the libraries: a member counts, with its overloads, on a page that also shows its type. A page shows a type by
     * its name, by a member name that no other type has, or through a signature that it shows. So an example with
     * {@code world.view(...).count()} shows the types that {@code view} returns, their supertype and its {@code count}.
     */
    static List<Signature> ofLibraries(Page page, List<Signature> exported) {
        String java = TEXT_OR_COMMENT
                .matcher(page.codeBlocks(language -> language.startsWith("java")))
                .replaceAll("");
        Set<String> words = matches(WORD, page.codeSpans());
        words.addAll(matches(USED_IN_JAVA, java));
        words.addAll(matches(QUALIFIED_TYPE, page.codeBlocks(language -> true)).stream()
                .map(DocumentedSignatures::simpleName)
                .toList());
        Set<String> called = matches(CALLED, page.codeSpans() + "\n" + java);

        Set<String> types = ownersOfDistinctNames(words, matches(METHOD_CALL, java), exported);
        List<Signature> shown;
        boolean grew;
        do {
            int known = types.size();
            exported.stream()
                    .map(Signature::owner)
                    .filter(type -> words.contains(simpleName(type)))
                    .filter(type -> !type.contains("$") || types.contains(type.substring(0, type.lastIndexOf('$'))))
                    .forEach(types::add);
            shown = exported.stream()
                    .filter(it -> types.contains(it.owner()))
                    .filter(it -> it.name().isEmpty() || (isConstructor(it) ? called : words).contains(it.name()))
                    .toList();
            shown.forEach(it -> types.addAll(typesIn(it)));
            grew = types.size() > known;
        } while (grew);
        return shown;
    }

    /** A plain word such as {@code margin} counts only where an example calls it, since files have such keys too. */
    private static Set<String> ownersOfDistinctNames(Set<String> words, Set<String> calls, List<Signature> exported) {
        Map<String, Set<String>> owners = exported.stream()
                .filter(it -> words.contains(it.name()) && !isConstructor(it))
                .filter(it -> calls.contains(it.name()) || it.name().matches(".+[A-Z].*"))
                .collect(Collectors.groupingBy(
                        Signature::name, Collectors.mapping(Signature::owner, Collectors.toSet())));
        return owners.values().stream()
                .filter(types -> types.size() == 1)
                .flatMap(Set::stream)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Undoes two spellings of javap: varargs, and {@code Outer<K>.Inner} for {@code Outer$Inner}. */
    private static Set<String> typesIn(Signature signature) {
        return matches(TYPE_NAME, signature.text().replace("...", "").replaceAll("<\\w+>\\.", "\\$"));
    }

    private static boolean isConstructor(Signature member) {
        return member.name().equals(simpleName(member.owner()));
    }

    private static String simpleName(String type) {
        return type.substring(Math.max(type.lastIndexOf('.'), type.lastIndexOf('$')) + 1);
    }

    private static Set<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(HashSet::new));
    }
}
