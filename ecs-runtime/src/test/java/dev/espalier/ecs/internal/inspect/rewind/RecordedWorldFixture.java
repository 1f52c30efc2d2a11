package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.internal.inspect.service.ServiceSettings;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A world behind the protocol, whose game thread is the test's. */
final class RecordedWorldFixture {
    final WorldService service;

    RecordedWorldFixture(World world) {
        service = new WorldService(WorldInternals.inside(world), () -> {});
        service.start(new ServiceSettings("game", true, false, 1_000_000, 60_000_000_000L));
        WorldInternals.inside(world).loop().onSync(service::sync);
    }

    /** Takes params in JSON with single quotes. */
    ServiceCall submit(String method, String params) {
        return service.submit(method, JsonValueReader.parse(params.replace('\'', '"')), null);
    }

    RpcReply finish(ServiceCall call) {
        CompletableFuture<Object> outcome = CompletableFuture.supplyAsync(() -> {
            try {
                return call.await(false);
            } catch (Throwable e) {
                return e;
            }
        });
        do {
            service.sync();
            LockSupport.parkNanos(100_000);
        } while (!outcome.isDone());
        if (outcome.join() instanceof Throwable failure) {
            throw failure instanceof RuntimeException refusal ? refusal : new IllegalStateException(failure);
        }
        return (RpcReply) outcome.join();
    }

    Value.Struct call(String method, String params) {
        return finish(submit(method, params)).result().asStruct();
    }

    /** Also records the tick at which the world stands. */
    void start(String params) {
        call("rewind.start", params);
        service.sync();
    }

    Value.Struct state() {
        return call("rewind.state", "{}");
    }

    byte[] file() {
        return finish(submit("rewind.save", "{}")).data();
    }

    Recording recording() {
        return RecordingFile.read(file(), "game.rewind");
    }
}
