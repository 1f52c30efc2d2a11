package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.GAME;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import java.util.List;

/** The methods for the Tiled maps that a libGDX game has loaded with libGDX's own loaders. */
public interface MapMessages {
    /** The capability of a world whose game answers these methods. */
    String MAPS = "maps";

    /** Lists the maps. With {@code search} the game's fields are searched anew, which takes part of a frame. */
    @Rpc(
            name = "game.maps",
            effect = READ,
            traits = {INTERNAL, LIVE, GAME})
    record GameMapsCall(@Option boolean search) implements RpcCall<List<LoadedMap>> {}

    /**
     * A file that the game has loaded, once or several times.
     *
     * @param source its URI
     * @param name the path by which the game asked for it
     * @param onClassPath whether the game read it as a resource, which is a build's copy as a rule
     * @param flipY whether the loader has turned the y axis up
     * @param rows the height of the map, from which the loader has measured upwards
     * @param unitScale the world units to a pixel, by the game's renderer; 0 if no renderer was found to have the map
     */
    record LoadedMap(String source, String name, boolean onClassPath, boolean flipY, int rows, double unitScale) {}

    /**
     * Applies what differs between two versions of a map to each of the game's copies of it, all or nothing.
     *
     * @param files the new version, as {@code TiledFileSet} encodes it. It is compared with the one that was loaded or
     *     last synced, and then takes its place. If an earlier version follows it, it is compared with that instead, and
     *     counts as a change by the game.
     */
    @Rpc(
            name = "game.syncMap",
            effect = CONTROL,
            traits = {INTERNAL, LIVE, GAME})
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record MapSyncCall(String source, byte[] files) implements RpcCall<MapSyncResult> {}

    /**
     * What a sync did.
     *
     * @param changes the first of them, in words
     * @param notRebuilt what a game makes of the changed parts as it loads a map, and so still has as it was
     */
    record MapSyncResult(
            int instances, int total, List<String> changes, List<String> warnings, List<String> notRebuilt) {}
}
