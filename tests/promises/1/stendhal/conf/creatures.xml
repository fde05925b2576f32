<groups xmlns="stendhal"><group uri="creatures/all.xml"/></groups>
