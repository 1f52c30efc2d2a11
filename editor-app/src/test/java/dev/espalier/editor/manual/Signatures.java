package dev.espalier.editor.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaType;
import dev.espalier.editor.cli.Main;
import dev.espalier.reflect.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Everything that the libraries, the command and the protocol export. A change that would break a caller removes a
 * signature, and any other change only adds some. That is why all that a caller must supply is in one signature.
 */
final class Signatures {
    /**
     * One line of a list in {@code api/}.
     *
     * @param owner a type, a command, a protocol method or a protocol error
     * @param name a member, a flag or a param of the owner; empty if every user of the owner depends on this line
     */
    record Signature(String owner, String name, String text) {
        String line() {
            return owner + ": " + text;
        }
    }

    private Signatures() {}

    static List<Signature> ofLibraries() {
        return ArchitectureTest.exported()
                .flatMap(type -> ofClass(type).stream())
                .toList();
    }

    private static List<Signature> ofClass(JavaClass type) {
        List<String> lines = javap(type.getName())
                .lines()
                .filter(line -> line.matches(" *(public|protected) .*"))
                .map(line -> line.strip().replaceAll("public |synchronized |;$| \\{$", ""))
                .toList();
        List<String> members = lines.subList(1, lines.size());
        String owner = shortened(type.getName());
        List<Signature> signatures = new ArrayList<>();
        for (String fact : declaration(type, lines.get(0), members)) {
            signatures.add(new Signature(owner, "", shortened(fact)));
        }
        for (String member : members) {
            if (!member.matches(".* (toString\\(\\)|hashCode\\(\\)|equals\\(java.lang.Object\\))")) {
                // Implementing an interface, applying an annotation and "new Sprite()" take only the type's name.
                boolean implied = member.startsWith("abstract ") || member.endsWith(type.getName() + "()");
                signatures.add(new Signature(owner, implied ? "" : memberName(member), shortened(member)));
            }
        }
        return signatures;
    }

    /** Has a line for each supertype, so that gaining one removes no line. */
    private static List<String> declaration(JavaClass type, String header, List<String> members) {
        List<String> facts = new ArrayList<>();
        facts.add(header.substring(0, header.indexOf(type.getName())).strip());
        type.getTypeParameters()
                .forEach(variable -> facts.add("takes " + variable.getName() + " extends "
                        + variable.getUpperBounds().stream()
                                .map(JavaType::getName)
                                .toList()));
        type.getSuperclass().ifPresent(parent -> facts.add("extends " + parent.getName()));
        type.getInterfaces().forEach(parent -> facts.add("implements " + parent.getName()));
        facts.remove("extends java.lang.Object");
        if (type.isInterface() && !type.isAnnotation()) {
            facts.add("must implement "
                    + members.stream()
                            .filter(line -> line.startsWith("abstract "))
                            .map(Signatures::memberName)
                            .sorted()
                            .toList());
        }
        return facts;
    }

    private static String memberName(String member) {
        return member.replaceAll("(\\(| = ).*", "").replaceAll(".*[ .$]", "");
    }

    private static String javap(String className) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int code = ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(out, out, "-protected", "-constants", "-cp", System.getProperty("java.class.path"), className);
        assertThat(code).as(text.toString()).isZero();
        return text.toString();
    }

    private static String shortened(String line) {
        return line.replaceAll("\\b(dev\\.espalier|java\\.lang|java\\.util(\\.function)?)\\.", "");
    }

    static List<Signature> ofCommand() {
        return ofCommand(new CommandLine(Main.class).getCommandSpec());
    }

    private static List<Signature> ofCommand(CommandSpec command) {
        String owner = command.qualifiedName();
        List<String> required = command.args().stream()
                .filter(arg -> arg.required() && arg.group() == null)
                .map(ArgSpec::paramLabel)
                .distinct()
                .toList();
        List<Signature> signatures = new ArrayList<>(List.of(new Signature(owner, "", "needs " + required)));
        for (OptionSpec option : command.options()) {
            if (!option.usageHelp() && !option.versionHelp()) {
                Stream.of(option.names())
                        .map(flag -> new Signature(
                                owner, flag, flag + (option.arity().max() == 0 ? "" : " VALUE")))
                        .forEach(signatures::add);
            }
        }
        command.positionalParameters()
                .forEach(it ->
                        signatures.add(new Signature(owner, "", "argument " + it.index() + " " + it.paramLabel())));
        command.subcommands().values().forEach(sub -> signatures.addAll(ofCommand(sub.getCommandSpec())));
        return signatures;
    }

    /** Reads the OpenRPC document that {@code rpc.discover} returns. */
    static List<Signature> ofProtocol(Value.Struct document) {
        List<Signature> signatures = new ArrayList<>();
        document.get("components")
                .asStruct()
                .get("errors")
                .asStruct()
                .fields()
                .forEach((reason, error) -> signatures.add(
                        new Signature(reason, "", "error " + error.asStruct().get("code"))));
        document.get("methods").asList().forEach(method -> signatures.addAll(ofMethod(method.asStruct())));
        return signatures;
    }

    private static List<Signature> ofMethod(Value.Struct method) {
        String owner = method.get("name").asText();
        List<Signature> signatures = new ArrayList<>();
        List<String> required = new ArrayList<>();
        for (Value item : method.get("params").asList()) {
            Value.Struct param = item.asStruct();
            String name = param.get("name").asText();
            String type = jsonType(param.get("schema").asStruct());
            signatures.add(new Signature(owner, name, "param " + signatures.size() + " " + name + " " + type));
            if (param.get("required").asBoolean()) {
                required.add(name);
            }
        }
        signatures.add(new Signature(owner, "", "needs " + required));
        return signatures;
    }

    /** Leaves out the rest of the schema, so that describing a param in more detail removes no line. */
    private static String jsonType(Value.Struct schema) {
        return schema.has("type") ? schema.get("type").asText() : "any";
    }
}
