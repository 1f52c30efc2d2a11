package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.service.Call;
import dev.espalier.ecs.internal.service.Settings;
import dev.espalier.ecs.internal.service.WorldService;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A world behind the protocol, whose game thread is the test's. */
final class Served {
    final WorldService service;

    Served(World world) {
        service = new WorldService(LocalWorld.of(world), () -> {});
        service.start(new Settings("game", true, false, 1_000_000, 60_000_000_000L));
        LocalWorld.of(world).loop().onSync(service::sync);
    }

    /** Takes params in JSON with single quotes. */
    Call submit(String method, String params) {
        return service.submit(method, Json.parse(params.replace('\'', '"')), null);
    }

    Job.Output finish(Call call) {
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
        return (Job.Output) outcome.join();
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
