package dev.baton.capacity.work;

import dev.baton.capacity.contract.model.Place;
import dev.baton.capacity.google.ComputeClient;
import dev.baton.capacity.google.Group;
import dev.baton.capacity.google.Member;
import dev.baton.capacity.google.ResizeRequest;
import java.util.List;

/**
 * A group's members and requests.
 *
 * @param whole false if the group's size counts VMs that are neither listed as made nor queued
 */
public record Roll(List<Member> members, List<ResizeRequest> requests, boolean whole) {
  public static Roll read(ComputeClient google, Place place) {
    int sizeBefore = size(google, place);
    List<Member> members = google.members(place);
    // Read after the members, so that whatever made one of them is in this list.
    List<ResizeRequest> requests = google.requests(place);
    // The size may count queued VMs, whether or not the list has placeholders for them.
    long queued =
        requests.stream().filter(it -> it.sighting().queued()).mapToLong(ResizeRequest::vms).sum();
    long existing = members.stream().filter(Member::exists).count();
    // What was added since the first read must not make up for a VM that the list left out.
    int size = Math.max(sizeBefore, size(google, place));
    return new Roll(members, requests, existing + queued >= size);
  }

  private static int size(ComputeClient google, Place place) {
    return google.group(place).map(Group::targetSize).orElse(0);
  }
}
