package dev.espalier.inspector.internal.server;

import static dev.espalier.inspector.testing.Calls.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.espalier.ecs.internal.inspect.protocol.Rpc;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.inspector.testing.EveryMethodGame;
import dev.espalier.inspector.testing.Examples;
import dev.espalier.inspector.testing.Examples.Example;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.RawClient;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds a served game's real answers to what its {@code rpc.discover} says of them. */
class DiscoveredSchemasTest extends TemporaryHome {
    /** Their results are documents in formats of their own, which the schema only calls objects. */
    private static final Set<String> DOCUMENTS = Set.of("registry.schema", "prefab.extract");

    private static final List<Value> WRONG = JsonValueReader.parse("""
        [null, 77, "99v9", "Nothing.here", "Health.here", "Health >", "AAAA", "file:///none", ["99v9"], {},
         [{"op": "set", "entity": "/Level/Hero", "component": "Health", "path": "here", "value": 1}]]
        """).asList();

    private static Map<String, Value> listedMethods(RawClient client) {
        return at(client.call("rpc.discover", "{}"), "result.methods").asList().stream()
                .collect(Collectors.toMap(method -> at(method, "name").asText(), method -> method));
    }

    private static List<?> misfits(Value method, Value result) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(at(method, "result.schema").toString())
                .validate(result.toString(), InputFormat.JSON);
    }

    @Test
    void everyListedMethodGivesAResultThatFitsItsSchemaAndNoOtherKeyWould() throws IOException {
        try (GameProcess game = EveryMethodGame.start(home)) {
            RawClient client = new RawClient(game.ask("writable"));
            Map<String, Value> listed = listedMethods(client);
            Set<String> called = new HashSet<>();
            try (Examples examples = new Examples(client, home)) {
                for (Example example : Examples.all()) {
                    Value.Struct response = client.call(
                            example.method(), examples.paramsOf(example).toString());
                    Value method = listed.get(example.method());
                    if (method != null && response.has("result")) {
                        called.add(example.method());
                        Value result = response.get("result");
                        assertThat(misfits(method, result)).as("%s", example).isEmpty();
                        if (!DOCUMENTS.contains(example.method())) {
                            assertThat(misfits(method, withNewKey(result)))
                                    .as("a new key in %s", example)
                                    .isNotEmpty();
                        }
                    }
                }
            }
            // These need a libGDX window, and are called in tests that have one.
            RpcMethodTable.methods().stream()
                    .filter(method -> method.is(Rpc.Trait.GAME))
                    .forEach(method -> listed.remove(method.name()));
            assertThat(called).containsExactlyInAnyOrderElementsOf(listed.keySet());
        }
    }

    /** Adds the key to an object, or to the first row of a list. */
    private static Value withNewKey(Value result) {
        return result instanceof Value.Items rows
                ? Value.items(List.of(withNewKey(
                        rows.items().isEmpty() ? Value.ofNull() : rows.items().get(0))))
                : (result instanceof Value.Struct keys ? keys : Value.struct().build()).with("new key", Value.of(1));
    }

    @Test
    void anErrorIsOneThatItsMethodLists() throws IOException {
        Set<String> provoked = new HashSet<>();
        try (GameProcess game = EveryMethodGame.start(home)) {
            for (String mode : List.of("writable", "read-only")) {
                RawClient client = new RawClient(game.ask(mode));
                Map<String, Value> listed = listedMethods(client);
                try (Examples examples = new Examples(client, home)) {
                    for (Example example : Examples.all()) {
                        Value method = listed.get(example.method());
                        Value whole = examples.paramsOf(example);
                        for (Value params : mode.equals("writable") ? spoiledAndWhole(whole) : List.of(whole)) {
                            Value error = client.call(example.method(), params.toString())
                                    .get("error");
                            if (method != null && !error.isNull()) {
                                String reason = at(error, "data.reason").asText();
                                provoked.add(reason);
                                assertThat(at(method, "errors").asList())
                                        .as("%s %s gave %s", example.method(), params, error)
                                        .extracting(reference ->
                                                reference.asStruct().get("$ref").asText())
                                        .contains("#/components/errors/" + reason);
                            }
                        }
                    }
                }
            }
        }
        assertThat(provoked)
                .contains(
                        "INVALID_PARAMS",
                        "READ_ONLY",
                        "NO_SUCH_ENTITY",
                        "NO_SUCH_TYPE",
                        "NO_SUCH_FIELD",
                        "NO_SUCH_MEMBER",
                        "BAD_QUERY",
                        "BAD_EDIT",
                        "BAD_ARCHIVE",
                        "NO_SUCH_SUBSCRIPTION");
    }

    /** Each param in turn with each wrong value, and then the params as they are. */
    private static List<Value> spoiledAndWhole(Value params) {
        List<Value> all = new ArrayList<>();
        if (params instanceof Value.Struct named) {
            named.fields().keySet().forEach(key -> WRONG.forEach(wrong -> all.add(named.with(key, wrong))));
        }
        all.add(params);
        return all;
    }
}
