package dev.espalier.inspector.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Short ways to call a client and wait. */
public final class Calls {
    public static final String HERO = "/Level/Hero";

    private Calls() {}

    public static ConditionFactory eventually() {
        return Awaitility.await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(20));
    }

    public static <T> T get(CompletableFuture<T> future) {
        return future.orTimeout(60, TimeUnit.SECONDS).join();
    }

    public static <T> T call(WorldClient client, RpcCall<T> request) {
        return get(client.call(request));
    }

    public static RpcException failure(CompletableFuture<?> future) {
        Throwable thrown = catchThrowable(() -> get(future));
        assertThat(thrown).hasCauseInstanceOf(RpcException.class);
        return (RpcException) thrown.getCause();
    }

    public static RpcCall<Value> raw(String method, String params) {
        return EncodedCall.raw(method, JsonValueReader.parse(params).asStruct());
    }

    public static RpcCall<PatchResult> setHp(int hp) {
        return new WorldPatch(List.of(Edit.set(HERO, "Health", FieldPath.parse("hp"), Value.of(hp))));
    }

    public static Value at(Value whole, String path) {
        return FieldPath.parse(path).get(whole);
    }

    public static Value heroField(WorldClient client, String path) {
        return at(call(client, new WorldGet(HERO)).components(), path);
    }

    public static int hp(WorldClient client) {
        return heroField(client, "Health.hp").asInt();
    }
}
