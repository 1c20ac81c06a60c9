package dev.stemcall.host.api;

import dev.stemcall.contract.model.Family;
import org.jspecify.annotations.Nullable;

/** What an entity has on both sides. */
public interface BaseEntity extends BaseObject {
    @Override
    default Family family() {
        return Family.ENTITY;
    }

    BaseArea area();

    @Nullable
    BasePlayer owner();

    boolean alive();
}
