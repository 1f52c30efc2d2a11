package dev.espalier.editor.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Java examples of one page as one program: types and static methods become members, and the rest its body. */
record Page(String className, String members, String statements) {
    private static final Pattern MEMBER = Pattern.compile(
            "(@\\w+(\\(.*\\))? )*((public|final|abstract|sealed) )*(class|record|enum|interface|static) .*|@\\w+.*");

    static Page read(Path file) throws IOException {
        StringBuilder members = new StringBuilder();
        StringBuilder statements = new StringBuilder();
        boolean inExample = false;
        boolean inMember = false;
        int depth = 0;
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith("```")) {
                inExample = line.equals("```java");
            } else if (inExample && !line.matches("(import|package) .*")) {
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
        }
        String name = file.getFileName().toString().replaceAll("\\W", "_");
        return new Page(name, members.toString(), statements.toString());
    }

    boolean hasExamples() {
        return !members.isEmpty() || !statements.isEmpty();
    }

    String source(List<String> packages) {
        return packages.stream().map(name -> "import " + name + ".*;").collect(Collectors.joining())
                + "import static dev.espalier.ecs.Filter.*;\nclass " + className + " {\n" + members
                + "static void run() throws Exception {\n" + statements + "}}\n";
    }
}
