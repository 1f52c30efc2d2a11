package dev.espalier.editor.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaType;
import dev.espalier.ecs.World;
import dev.espalier.editor.cli.Main;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.reflect.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/**
 * What users' programs can depend on, a line each. A change that would break one of them takes a line away, and one that
 * would not only adds lines. So all that a caller must supply stands on one line.
 */
final class Signatures {
    private Signatures() {}

    static Stream<String> ofLibraries() {
        return ArchitectureTest.exported().flatMap(Signatures::ofClass).map(Signatures::shortened);
    }

    private static Stream<String> ofClass(JavaClass type) {
        List<String> lines = javap(type.getName())
                .lines()
                .filter(line -> line.matches(" *(public|protected) .*"))
                .map(line -> line.strip().replaceAll("public |synchronized |;$| \\{$", ""))
                .toList();
        // ArchUnit lists the supertypes one by one, so that gaining one takes no line away.
        List<String> all = new ArrayList<>(List.of(
                lines.get(0).substring(0, lines.get(0).indexOf(type.getName())).strip()));
        type.getTypeParameters()
                .forEach(variable -> all.add("takes " + variable.getName() + " extends "
                        + variable.getUpperBounds().stream()
                                .map(JavaType::getName)
                                .toList()));
        type.getSuperclass().ifPresent(parent -> all.add("extends " + parent.getName()));
        type.getInterfaces().forEach(parent -> all.add("implements " + parent.getName()));
        all.remove("extends java.lang.Object");
        List<String> members = lines.subList(1, lines.size());
        if (type.isInterface() && !type.isAnnotation()) {
            all.add("must implement "
                    + members.stream()
                            .filter(line -> line.startsWith("abstract "))
                            .map(line -> line.replaceAll(".* (\\w+)\\(.*", "$1"))
                            .sorted()
                            .toList());
        }
        members.stream()
                .filter(line -> !line.matches(".* (toString\\(\\)|hashCode\\(\\)|equals\\(java.lang.Object\\))"))
                .forEach(all::add);
        return all.stream().map(line -> type.getName() + ": " + line);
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

    static Stream<String> ofCommand() {
        return ofCommand(new CommandLine(Main.class).getCommandSpec());
    }

    private static Stream<String> ofCommand(CommandSpec command) {
        List<String> required = command.args().stream()
                .filter(arg -> arg.required() && arg.group() == null)
                .map(ArgSpec::paramLabel)
                .toList();
        Stream<String> own = Stream.of(
                        Stream.of("needs " + required),
                        command.options().stream()
                                .filter(option -> !option.usageHelp() && !option.versionHelp())
                                .flatMap(option -> Stream.of(option.names())
                                        .map(name -> name + (option.arity().max() == 0 ? "" : " VALUE"))),
                        command.positionalParameters().stream()
                                .map(param -> "argument " + param.index() + " " + param.paramLabel()))
                .flatMap(Function.identity())
                .map(line -> command.qualifiedName() + ": " + line);
        return Stream.concat(
                own, command.subcommands().values().stream().flatMap(sub -> ofCommand(sub.getCommandSpec())));
    }

    static Stream<String> ofProtocol() {
        try (FileClient client = FileClient.of(new World())) {
            Value.Struct document = client.call(
                            Request.of("rpc.discover", Value.struct().build(), Value::asStruct))
                    .join();
            Stream<String> errors =
                    document.get("components").asStruct().get("errors").asStruct().fields().entrySet().stream()
                            .map(error -> "error " + error.getKey() + ": "
                                    + error.getValue().asStruct().get("code"));
            return Stream.concat(
                    errors, document.get("methods").asList().stream().flatMap(method -> ofMethod(method.asStruct())));
        }
    }

    private static Stream<String> ofMethod(Value.Struct method) {
        List<Value.Struct> params =
                method.get("params").asList().stream().map(Value::asStruct).toList();
        List<String> required = params.stream()
                .filter(param -> param.get("required").asBoolean())
                .map(param -> param.get("name").asText())
                .toList();
        return Stream.concat(
                        Stream.of("needs " + required),
                        IntStream.range(0, params.size())
                                .mapToObj(i -> "param " + i + " "
                                        + params.get(i).get("name").asText() + " "
                                        + params.get(i).get("schema")))
                .map(line -> method.get("name").asText() + ": " + line);
    }
}
