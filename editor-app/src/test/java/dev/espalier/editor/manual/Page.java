package dev.espalier.editor.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Markdown page of the manual, with its links, its anchors and its Java examples. */
record Page(Path file, String text) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```([^\n]*)\n(.*?)^```$");
    private static final Pattern CODE_SPAN = Pattern.compile("(?s)(`+)(.+?)\\1");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");
    private static final Pattern MEMBER = Pattern.compile(
            "(@\\w+(\\(.*\\))? )*((public|final|abstract|sealed) )*(class|record|enum|interface|static) .*|@\\w+.*");
    private static final List<String> JDK_PACKAGES =
            List.of("java.io", "java.nio.file", "java.time", "java.util", "java.util.concurrent", "java.util.function");

    /** A relative link or image. The anchor is empty if it has none. */
    record Link(Path file, String anchor) {}

    /** Java examples that continue one another, as a class with a static method {@code run}. */
    record Program(String className, String source) {}

    static Page read(Path file) throws IOException {
        return new Page(file, Files.readString(file).replace("\r\n", "\n"));
    }

    /** The README, the changelog and every page under {@code docs}. */
    static List<Page> all() throws IOException {
        List<Page> pages =
                new ArrayList<>(List.of(read(ROOT.resolve("README.md")), read(ROOT.resolve("CHANGELOG.md"))));
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            for (Path file :
                    docs.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
                pages.add(read(file));
            }
        }
        return pages;
    }

    String name() {
        return ROOT.relativize(file).toString().replace('\\', '/');
    }

    boolean isForUsers() {
        return !name().startsWith("docs/maintainers/");
    }

    /** The text of each code span, on a line of its own. */
    String codeSpans() {
        return CODE_SPAN.matcher(prose()).results().map(span -> span.group(2)).collect(Collectors.joining("\n"));
    }

    /** The text of the code blocks whose language, as written after the opening fence, passes the test. */
    String codeBlocks(Predicate<String> language) {
        return CODE_BLOCK
                .matcher(text)
                .results()
                .filter(block -> language.test(block.group(1)))
                .map(block -> block.group(2))
                .collect(Collectors.joining());
    }

    List<Link> links() {
        return LINK.matcher(prose())
                .results()
                .map(link -> new Link(
                        link.group(1).isEmpty()
                                ? file
                                : file.resolveSibling(link.group(1)).normalize(),
                        Objects.requireNonNullElse(link.group(2), "")))
                .toList();
    }

    /** The anchors of the headings as GitHub makes them, which numbers a repeated heading from 1. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        for (String heading :
                prose().lines().filter(line -> line.matches("#+ .*")).toList()) {
            String plain = heading.toLowerCase(Locale.ROOT)
                    .replaceAll("^#+ |[^\\w -]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
        }
        return anchors;
    }

    /** An example that declares a new {@code world} starts a program, and any other continues the one before it. */
    List<Program> programs() {
        List<StringBuilder> groups = new ArrayList<>();
        for (MatchResult block : CODE_BLOCK.matcher(text).results().toList()) {
            if (block.group(1).equals("java")) {
                if (groups.isEmpty() || block.group(2).contains("World world = ")) {
                    groups.add(new StringBuilder());
                }
                groups.get(groups.size() - 1).append(block.group(2));
            }
        }
        List<Program> programs = new ArrayList<>();
        for (StringBuilder examples : groups) {
            programs.add(program(name().replaceAll("\\W", "_") + programs.size(), examples.toString()));
        }
        return programs;
    }

    private String prose() {
        return CODE_BLOCK.matcher(text).replaceAll("");
    }

    /** Types and static methods become members of the class, and the other lines the body of {@code run}. */
    private static Program program(String className, String examples) {
        StringBuilder members = new StringBuilder();
        StringBuilder statements = new StringBuilder();
        boolean inMember = false;
        int depth = 0;
        for (String line : examples.lines()
                .filter(it -> !it.matches("(import|package) .*"))
                .toList()) {
            if (!inMember && depth == 0 && MEMBER.matcher(line).matches()) {
                inMember = true;
                members.append(line.startsWith("static ") ? "" : "static ");
            }
            (inMember ? members : statements).append(line).append('\n');
            String code = line.replaceAll("\"(\\\\.|[^\"])*\"", "")
                    .replaceAll("//.*", "")
                    .strip();
            depth += code.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
            inMember &= depth > 0 || !code.endsWith("}");
        }
        String imports = Stream.concat(JDK_PACKAGES.stream(), ArchitectureTest.PUBLIC_PACKAGES.stream())
                .map(name -> "import " + name + ".*;")
                .collect(Collectors.joining());
        return new Program(
                className,
                imports + "import static dev.espalier.ecs.Filter.*;\nclass " + className + " {\n" + members
                        + "static void run() throws Exception {\n" + statements + "}}\n");
    }
}
