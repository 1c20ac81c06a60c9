package dev.stemcall.host.api;

import dev.stemcall.contract.model.Family;
import java.util.List;

/** What an area has on both sides. */
public interface BaseArea extends BaseObject {
    @Override
    default Family family() {
        return Family.AREA;
    }

    String name();

    List<? extends BasePlayer> players();

    List<? extends BaseEntity> entities();
}
