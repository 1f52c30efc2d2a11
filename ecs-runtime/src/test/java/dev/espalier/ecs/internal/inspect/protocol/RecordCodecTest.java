package dev.espalier.ecs.internal.inspect.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordCodecTest {
    private static <R> R read(RpcCall<R> call, String result) {
        return call.encode().reader().apply(new RpcReply(JsonValueReader.parse(result), new byte[0]));
    }

    @Test
    void aClientReadsAResultThatLacksKeysOrHasOthers() {
        assertThat(read(new WorldSystems(), "[{\"name\": \"Wind\", \"enabled\": true, \"priority\": [3]}]"))
                .containsExactly(new SystemRow("Wind", null, List.of(), true, false));
    }

    @Test
    void aCallLeavesOutTheParamsThatAnOlderGameWouldRefuse() {
        assertThat(new RewindSave(3L, null, false).encode().params()).hasToString("{\"from\": 3}");
        assertThat(new WorldSwitchSystem("Wind", false, null, null).encode().params())
                .hasToString("{\"system\": \"Wind\", \"enabled\": false}");
    }

    @Test
    void nullAndAbsentKeysStayApartAndInOrder() {
        String hits = """
            [{"id": 1, "tick": 5, "system": null, "by": "edit", "entity": "0v1", "name": null, "kind": "added", \
            "component": "Mark", "path": "", "new": null, "at": null, "stack": [], "expr": "added(Mark)", \
            "number": 2, "together": 1}]""";

        List<BreakpointHit> read = read(new DebugHits(null, 0), hits);

        assertThat(read.get(0).change().old()).isNull();
        assertThat(read.get(0).change().now()).isEqualTo(Value.ofNull());
        assertThat(RpcMethod.of(DebugHits.class).encodeResult(read).result()).hasToString(hits);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                ArchiveMessages.class,
                DebugMessages.class,
                EditMessages.class,
                LoopMessages.class,
                PrefabMessages.class,
                ReadMessages.class,
                RewindMessages.class,
                StreamMessages.class,
                ViewportMessages.class
            })
    void aComponentIsNullableExactlyIfItSaysHowNullIsSent(Class<?> messages) {
        List<RecordComponent> objects = Stream.of(messages.getDeclaredClasses())
                .flatMap(message -> Stream.of(message.getRecordComponents()))
                .filter(component -> !component.getType().isPrimitive())
                .toList();

        assertThat(objects)
                .isNotEmpty()
                .allSatisfy(component -> assertThat(Stream.of(Option.class, OrNull.class, OrAbsent.class)
                                .anyMatch(component::isAnnotationPresent))
                        .as("%s", component.getAccessor())
                        .isEqualTo(component.getAnnotatedType().isAnnotationPresent(Nullable.class)));
    }
}
